import { Token, Tokenizer } from 'parse5';
import { PAGE_LIMITS, refusePage } from './limits.js';

const { CHARACTER, WHITESPACE_CHARACTER } = Token.TokenType;
const CARRIAGE_RETURN = 13;

/** Stands for every code beyond ASCII. */
const OTHER = 128;

/** For each code up to `OTHER`, whether it ends a run. */
const stopsIf = (test: (character: string) => boolean): Uint8Array =>
  Uint8Array.from({ length: OTHER + 1 }, (_, code) => Number(test(String.fromCharCode(code))));

/** Carriage returns and nulls always end a run: parse5 rewrites them. */
const stopsAt = (characters: string): Uint8Array => stopsIf((character) => `${characters}\r\0`.includes(character));

const SPACES = stopsIf((character) => !' \t\n'.includes(character));
const TEXT = stopsAt('<&');
const SCRIPT = stopsAt('<');
const COMMENT = stopsAt('<-');
const DOUBLE_QUOTED = stopsAt('"&');
const SINGLE_QUOTED = stopsAt("'&");
const NAME = stopsAt('\t\n\f />="\'<ABCDEFGHIJKLMNOPQRSTUVWXYZ');

const [QUOTE, SLASH, OPEN, EQUALS, CLOSE] = [...'"/<=>'].map((character) => character.charCodeAt(0));
const MAX_PLAIN_ATTRIBUTES = 16;

function runEnd(html: string, start: number, stops: Uint8Array): number {
  let end = start;
  while (end < html.length && !stops[Math.min(html.charCodeAt(end), OTHER)]) end++;
  return end;
}

/** Reads attributes written as `name="value"` into `attrs`, and returns where they end. */
function plainAttributes(html: string, start: number, attrs: Token.Attribute[]): number {
  for (let end = start; ; ) {
    const at = runEnd(html, end, SPACES);
    const nameEnd = runEnd(html, at, NAME);
    if (at === end || nameEnd === at || html.charCodeAt(nameEnd) !== EQUALS || html.charCodeAt(nameEnd + 1) !== QUOTE)
      return at;
    const name = html.slice(at, nameEnd);
    end = runEnd(html, nameEnd + 2, DOUBLE_QUOTED);
    if (
      html.charCodeAt(end) !== QUOTE ||
      attrs.length === MAX_PLAIN_ATTRIBUTES ||
      attrs.some((known) => known.name === name)
    )
      return at;
    attrs.push({ name, value: html.slice(nameEnd + 2, end++) });
  }
}

/**
 * parse5's tokenizer, with a limit on attributes. It also takes each plain tag and each run of ordinary characters in one step where
 * parse5 takes one a character, which pays for the rest of inference. The tree is the same: a test compares them.
 */
export class PageTokenizer extends Tokenizer {
  private tag: Token.Token | null = null;
  private attributes = 0;

  protected override _leaveAttrName(): void {
    // Repeats count too: each is compared with all the attributes before it.
    this.attributes = this.tag === this.currentToken ? this.attributes + 1 : 1;
    this.tag = this.currentToken;
    if (this.attributes > PAGE_LIMITS.attributes) refusePage(`a tag has over ${PAGE_LIMITS.attributes} attributes`);
    super._leaveAttrName();
  }

  /** Consumes the run that starts with the current character, or nothing if that one needs parse5's care. */
  private run(code: number, stops: Uint8Array): string {
    const { html, pos } = this.preprocessor;
    // The current character may be the end of the page, a rewritten line break or the second half of a pair.
    if (code !== html.charCodeAt(pos) || stops[Math.min(code, OTHER)] || html.charCodeAt(pos - 1) === CARRIAGE_RETURN)
      return '';
    const end = runEnd(html, pos + 1, stops);
    this.preprocessor.pos = end - 1;
    return html.slice(pos, end);
  }

  /** White space that leads a text is a token of its own, since where it goes depends on its being white space. */
  private emitRun(code: number, stops: Uint8Array): boolean {
    const blank = code <= 32;
    const text = this.run(code, blank ? SPACES : stops);
    if (text) this._appendCharToCurrentCharacterToken(blank ? WHITESPACE_CHARACTER : CHARACTER, text);
    return text !== '';
  }

  /** Emits the whole tag that starts here, if it is in lower case and has only plain attributes. */
  private emitPlainTag(): boolean {
    const { html, pos } = this.preprocessor;
    const closes = html.charCodeAt(pos + 1) === SLASH;
    const start = pos + (closes ? 2 : 1);
    if (!(html.charCodeAt(start) >= 97 && html.charCodeAt(start) <= 122)) return false;
    const nameEnd = runEnd(html, start, NAME);
    const attrs: Token.Attribute[] = [];
    const end = closes ? nameEnd : plainAttributes(html, nameEnd, attrs);
    const selfClosing = !closes && html.charCodeAt(end) === SLASH;
    if (html.charCodeAt(end + Number(selfClosing)) !== CLOSE) return false;
    if (closes) this._createEndTagToken();
    else this._createStartTagToken();
    const token = this.currentToken as Token.TagToken;
    token.tagName = html.slice(start, nameEnd);
    token.attrs = attrs;
    token.selfClosing = selfClosing;
    this.preprocessor.pos = end + Number(selfClosing);
    this.emitCurrentTagToken();
    return true;
  }

  protected override _stateData(code: number): void {
    if (!(code === OPEN ? this.emitPlainTag() : this.emitRun(code, TEXT))) super._stateData(code);
  }

  protected override _stateRcdata(code: number): void {
    if (!this.emitRun(code, TEXT)) super._stateRcdata(code);
  }

  protected override _stateRawtext(code: number): void {
    if (!this.emitRun(code, SCRIPT)) super._stateRawtext(code);
  }

  protected override _stateScriptData(code: number): void {
    if (!this.emitRun(code, SCRIPT)) super._stateScriptData(code);
  }

  protected override _stateComment(code: number): void {
    const text = this.run(code, COMMENT);
    if (text) (this.currentToken as Token.CommentToken).data += text;
    else super._stateComment(code);
  }

  protected override _stateTagName(code: number): void {
    const text = this.run(code, NAME);
    if (text) (this.currentToken as Token.TagToken).tagName += text;
    else super._stateTagName(code);
  }

  protected override _stateAttributeName(code: number): void {
    const text = this.run(code, NAME);
    if (text) this.currentAttr.name += text;
    else super._stateAttributeName(code);
  }

  protected override _stateAttributeValueDoubleQuoted(code: number): void {
    const text = this.run(code, DOUBLE_QUOTED);
    if (text) this.currentAttr.value += text;
    else super._stateAttributeValueDoubleQuoted(code);
  }

  protected override _stateAttributeValueSingleQuoted(code: number): void {
    const text = this.run(code, SINGLE_QUOTED);
    if (text) this.currentAttr.value += text;
    else super._stateAttributeValueSingleQuoted(code);
  }
}
