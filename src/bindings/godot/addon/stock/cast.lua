-- What a WitsWorld runs until it is given scripts of its own. To change the cast, start your own file with these lines.
require "wits.tactics" -- soldier, squad_soldier
require "wits.guard" -- guard, sentry
require "wits.infected" -- infected, stalker, brute
require "wits.director" -- the director "standard"
