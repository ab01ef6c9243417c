import { describe, expect, it } from 'vitest';
import * as library from '../../../../src/hardwire/index.js';

const { assertPublicOrigin, scoreCorpus } = library;

it('exports the names of the original library', () => {
  const names = `normalizePanel normalizeOrigin panelDigest auditPanel validateParams canonicalJson HardwireError
    compilePanel toolsListResponse toolName findPort buildTrace verifyTrace traceDigest redactParams inferFromHtml
    toPanelDraft comparePanels passes scoreCorpus assertPublicOrigin probeOrigin inferFromUrl fetchPage PANEL_VERSION
    PANEL_FILENAME DISCOVERY_PATH PANEL_LIMITS KINDS CONFIRMATIONS TRACE_VERSION INFERENCE_VERSION DEFAULT_THRESHOLD
    SIGNALS ROBOTS_CAP WEBMCP_WEIGHT`;
  expect(Object.keys(library)).toEqual(expect.arrayContaining(names.split(/\s+/)));
});

describe('assertPublicOrigin, which only reads text', () => {
  it.each(
    `localhost localhost. a.localhost printer.local db.internal 0.0.0.0 10.0.0.1 100.64.0.0 100.127.255.255 127.1
    2130706433 0x7f.1 169.254.0.1 172.16.0.0 172.31.255.255 192.168.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1]
    [fc00::1] [fe80::1] [fec0::1] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::10.0.0.1] [2002:a00:1::]`.split(
      /\s+/,
    ),
  )('refuses %s unless allowed', (host) => {
    expect(() => assertPublicOrigin(`https://${host}`)).toThrow(
      expect.objectContaining({ code: 'hardwire_origin_private' }),
    );
    expect(assertPublicOrigin(`https://${host}`, { allowPrivate: true })).toBe(new URL(`https://${host}`).origin);
  });

  it.each(
    'a.example local.example fcbank.example 100.128.0.0 172.15.255.255 172.32.0.0 [2600::1] [::ffff:172.32.0.1] [64:ff9b::172.32.0.1]'.split(
      ' ',
    ),
  )('accepts %s', (host) => expect(assertPublicOrigin(`https://${host}/`)).toBe(new URL(`https://${host}`).origin));
});

describe('scoreCorpus', () => {
  const expected = {
    panel: 'hardwire.panel/1',
    origin: 'https://a.example',
    ports: [{ id: 'a', kind: 'write', summary: 'A.' }],
  };
  const one = { name: 'x', expected, html: '' };

  it.each([
    [[one], 101, 'corpus_invalid', 'threshold'],
    [[], 80, 'corpus_invalid', 'cases'],
    [[null], 80, 'corpus_invalid', 'cases'],
    [[one, one], 80, 'corpus_invalid', 'cases.x'],
    [[{ ...one, html: 1 }], 80, 'corpus_invalid', 'cases.x.html'],
    [[{ ...one, expected: undefined }], 80, 'corpus_invalid', 'cases.x.expected'],
    [[{ ...one, expected: { ...expected, ports: [] } }], 80, 'ports_empty', 'ports'],
  ])('refuses bad input %#', (cases, threshold, code, path) => {
    expect(() => scoreCorpus(cases, { threshold })).toThrow(
      expect.objectContaining({ code: `hardwire_${code}`, path }),
    );
  });

  it('passes no failed inference even at threshold 0, and has no read error without reads', () => {
    expect(scoreCorpus([one], { threshold: 0 })).toMatchObject({ passed: 0, readPorts: 0, readError: null });
  });
});
