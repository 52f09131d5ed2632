/** @file A worker that only sends a heartbeat, for link.js. */
setInterval(() => postMessage(null), 1000);
