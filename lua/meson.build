# The stock cast, compiled into the library: wits/NAME.lua loads through `require "wits.NAME"`.
stock_scripts = files(
  'wits/director.lua',
  'wits/fighting.lua',
  'wits/moving.lua',
  'wits/patrol.lua',
  'wits/searching.lua',
  'wits/soldier.lua',
  'wits/soldier_barks.lua',
  'wits/target.lua',
  'wits/weapons.lua',
)
