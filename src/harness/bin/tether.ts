// Preloaded into Appium, so that it ends with the process that holds its stdin, even if that one is killed outright.
process.stdin
  .on('end', () => process.exit(0))
  .resume()
  .unref();
