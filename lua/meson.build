# The stock cast, compiled into the library: wits/NAME.lua loads through `require "wits.NAME"`.
stock_scripts = files(
)
