import { describe, expect, it } from 'vitest';
import { interleave, measurementOf } from '../../../../src/harness/bench/interleave.js';
import { memoryGrowth } from '../../../../src/harness/bench/mac/figures.js';
import { dissect } from '../../../../src/harness/bench/mac/timeline.js';
import { ratioOf } from '../../../../src/harness/bench/statistics.js';

/** Gives the listed times in turn. A null is a sample without its effect. */
function scripted(subject, times, order = []) {
  const left = [...times];
  return {
    subject,
    async take() {
      order.push(subject);
      await new Promise(setImmediate);
      order.push('done');
      const ms = left.shift();
      if (ms == null) throw new Error('no effect');
      return { ms };
    },
  };
}

describe('interleave', () => {
  it('takes one sample at a time, from each contender in turn', async () => {
    const order = [];
    await interleave([scripted('a', [1, 1, 1], order), scripted('b', [1, 1, 1], order)], { warmup: 1, samples: 2 });
    expect(order.join(' ')).toBe(Array(3).fill('a done b done').join(' '));
  });

  it('gives percentiles and a margin without the warm-up', async () => {
    const times = Array.from({ length: 101 }, (_, index) => 101 - index);
    const [{ timing }] = await interleave([scripted('a', [9999, ...times])], { warmup: 1, samples: 101 });
    // For 1 to 101 the deviation is 29.3, and t at 100 degrees of freedom is 1.984.
    const margin = (100 * 1.984 * 29.3) / Math.sqrt(101) / 51;
    expect(timing).toEqual({ samples: 101, p50: 51, p95: 96, p99: 100, margin: expect.closeTo(margin, 1) });
  });

  it('counts no sample that lacked its effect, and fails the measurement for it', async () => {
    const [series] = await interleave([scripted('a', [10, null, 30])], { warmup: 0, samples: 2 });
    expect(measurementOf('w', series, [series])).toMatchObject({ status: 'fail', timing: { samples: 2, p50: 20 } });
  });

  it('drops a contender that keeps failing, without figures, and finishes the others', async () => {
    const all = await interleave([scripted('a', [5]), scripted('b', [1, 2, 3])], { warmup: 0, samples: 3 });
    const [dropped, other] = all.map((series) => measurementOf('w', series, all));
    expect(dropped).toMatchObject({ status: 'fail', ratios: [], problems: [expect.stringContaining('no effect')] });
    expect(dropped.timing).toBeUndefined();
    expect(other).toMatchObject({ status: 'pass', ratios: [], timing: { samples: 3 } });
  });
});

describe('ratioOf', () => {
  it('compares medians, so that an outlier does not move it', () => {
    expect(ratioOf([20, 20, 20, 20, 900], 'x', [10, 10, 10])[0].value).toBe(2);
  });

  it('has an interval that narrows with more samples', () => {
    const width = (length) => {
      const times = Array.from({ length }, (_, index) => 10 + (index % 10));
      const [{ low, high }] = ratioOf(times, 'x', times);
      expect(low < 1 && high > 1).toBe(true);
      return high - low;
    };
    expect(width(200)).toBeLessThan(width(10) / 2);
  });
});

describe('dissect', () => {
  const exchanges = [
    { start: 40, end: 45 },
    { start: 47, end: 53 },
  ];
  const command = { start: 0, end: 60, exchanges, outputs: [56], reportedMs: 0 };

  it('splits a command at its requests and its reply', () => {
    expect(dissect({ ...command, agentMs: 4 })).toEqual({
      layers: { process: 44, daemon: 5, appium: 7, agent: 4 },
      sleeps: 0,
    });
  });

  it('leaves Appium and a real agent together', () => {
    expect(dissect(command).layers).toEqual({ process: 44, daemon: 5, backend: 11 });
  });

  it('counts overlapping requests once', () => {
    const overlapping = [...exchanges, { start: 41, end: 50 }];
    expect(dissect({ ...command, exchanges: overlapping }).layers).toEqual({ process: 44, daemon: 3, backend: 13 });
  });

  it.each([
    ['between requests', { exchanges: [{ start: 5, end: 6 }, ...exchanges] }],
    ['before the reply', { outputs: [153], end: 160 }],
    ['before the first request', { reportedMs: 46 }],
  ])('sees a sleep %s', (_, change) => {
    expect(dissect({ ...command, ...change }).sleeps).toBe(1);
  });
});

describe('memoryGrowth', () => {
  it('passes over the warm-up and one collection, but not a steady rise', () => {
    expect(memoryGrowth([50, 70, 90, 100, 100, 100, 100, 100, 100, 100, 140, 100])).toBe(0);
    expect(memoryGrowth([50, 60, 70, 90, 100, 110, 120, 130, 140, 145, 150, 155])).toBe(50);
  });
});
