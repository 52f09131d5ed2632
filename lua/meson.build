# The stock cast, compiled into the library: wits/NAME.lua loads through `require "wits.NAME"`.
stock_scripts = files(
  'wits/director.lua',
  'wits/fighting.lua',
  'wits/guard.lua',
  'wits/guard_barks.lua',
  'wits/guard_clues.lua',
  'wits/guard_duty.lua',
  'wits/guard_looking.lua',
  'wits/guard_search.lua',
  'wits/guard_senses.lua',
  'wits/moving.lua',
  'wits/patrol.lua',
  'wits/searching.lua',
  'wits/soldier.lua',
  'wits/soldier_barks.lua',
  'wits/target.lua',
  'wits/weapons.lua',
)
