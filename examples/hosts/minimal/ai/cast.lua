-- The stock soldier, unchanged. Define your own actions, goals and barks beside this file.
require "wits.soldier"
