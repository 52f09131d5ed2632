# The test writes subprojects/wits.wrap. This game is in an older C than Wits is.
project('game', 'c', default_options: ['c_std=c99'])

executable('game', 'game.c', dependencies: dependency('wits', static: true))
