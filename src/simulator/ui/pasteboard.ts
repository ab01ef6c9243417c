/** The types that the agent can name, by their identifiers on a Mac. */
export const PASTEBOARD_TYPES = { plaintext: 'public.utf8-plain-text', url: 'public.url', image: 'public.png' };

/** One item, in as many types as its app offered. */
export class Pasteboard {
  private contents: Map<string, Buffer> = new Map();

  get text(): string {
    return this.read(PASTEBOARD_TYPES.plaintext).toString();
  }

  set text(text: string) {
    this.replace({ [PASTEBOARD_TYPES.plaintext]: text });
  }

  read(type: string): Buffer {
    return this.contents.get(type) ?? Buffer.alloc(0);
  }

  all(encoding: BufferEncoding): Record<string, string> {
    return Object.fromEntries([...this.contents].map(([type, content]) => [type, content.toString(encoding)]));
  }

  replace(contents: Record<string, string>, encoding: BufferEncoding = 'utf8'): void {
    this.contents = new Map(Object.entries(contents).map(([type, text]) => [type, Buffer.from(text, encoding)]));
  }
}
