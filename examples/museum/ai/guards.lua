require "wits.guard"
