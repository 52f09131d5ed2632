-- The two sides are the stock "squad_soldier" and the stock "soldier" that he extends.
require "wits.tactics"
