require "wits.companion"
