-- The stock soldier, as he comes. Define your own actions, goals and barks beside this file.
require "wits.soldier"
