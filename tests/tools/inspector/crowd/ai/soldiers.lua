require "wits.soldier"
