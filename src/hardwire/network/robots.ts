type RobotsParser = (url: string, text: string) => { isDisallowed(url: string, agent: string): boolean | undefined };

/** Whether the `*` group of a robots.txt closes the whole site, and not only its home page. */
export async function blocksEveryAgent(robotsTxt: string, origin: string): Promise<boolean> {
  // The package's types declare an ES default export, but it is a CommonJS function.
  const parse = (await import('robots-parser')).default as unknown as RobotsParser;
  const rules = parse(`${origin}/robots.txt`, robotsTxt);
  return ['/', '/~'].every((path) => rules.isDisallowed(origin + path, '*'));
}
