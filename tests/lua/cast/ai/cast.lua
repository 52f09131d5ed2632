require "wits.soldier"
require "wits.assassin"
require "wits.rat"
