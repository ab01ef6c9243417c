/** A page in its declared encoding; undeclared means UTF-8. `charset`, a header's or a user's, outranks a `<meta>`. */
export async function decodePage(bytes: Buffer, charset?: string): Promise<string> {
  const { decodeBuffer } = await import('encoding-sniffer');
  // Browsers honour a declaration that comes after the first 1024 bytes, and real pages rely on it.
  return decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8', maxBytes: 64 * 1024 });
}
