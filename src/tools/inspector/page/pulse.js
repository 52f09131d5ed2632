/** @file A worker that does nothing but keep time, for link.js. */
setInterval(() => postMessage(null), 1000);
