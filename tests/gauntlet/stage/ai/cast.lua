require "wits.companion"
require "wits.guard"
require "wits.tactics"
