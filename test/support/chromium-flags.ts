/** They spare the cores of a machine that runs tests, in the browser and in Electron. */
export const THRIFTY_FLAGS = [
  // Without a graphics card Chromium would emulate one, which costs more than drawing directly.
  '--disable-gpu',
  // A page lives for seconds here, which is too short for optimised code or eager garbage collection to pay off.
  '--js-flags=--disable-optimizing-compilers --min-semi-space-size=32 --single-threaded-gc',
];
