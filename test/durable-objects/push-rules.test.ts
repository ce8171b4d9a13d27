import { expect, test } from 'vitest';
import { isPublicHttps } from '../../core/protocol/push.ts';
import { heldUntil, momentOf, noticeOf, topicFor } from '../../durable-objects/workspace/push/rules.ts';

test.each([
  'https://fcm.googleapis.com/fcm/send/a:b',
  'https://web.push.apple.com/a',
  'https://updates.push.services.mozilla.com:443/wpush/v2/a',
  'https://wns2-par02p.notify.windows.com/w/?token=a',
])('%s can be a push endpoint', (address) => expect(isPublicHttps(address)).toBe(true));

test.each([
  '',
  'push.example.com',
  'http://push.example.com/',
  'https://push.example.com:8443/',
  'https://user:word@push.example.com/',
  'https://localhost/',
  'https://LOCALHOST./',
  'https://a.localhost/',
  'https://printer/',
  'https://printer.local/',
  'https://db.internal./',
  'https://router.home.arpa/',
  'https://127.0.0.1/',
  'https://192.168.0.1/',
  'https://0x7f.1/',
  'https://2130706433/',
  'https://[::1]/',
  'https://[::ffff:10.0.0.1]/',
])('%j cannot', (address) => expect(isPublicHttps(address)).toBe(false));

test('only a page that is visible after the event holds a notice back for good', () => {
  expect(heldUntil(100, [])).toBe(100);
  expect(heldUntil(100, [{ isVisible: false, lastVisibleAt: 99 }])).toBe(100);
  expect(heldUntil(100, [{ isVisible: true, lastVisibleAt: 99 }])).toBe(15_100);
  expect(heldUntil(100, [{ isVisible: false, lastVisibleAt: 101 }])).toBeNull();
});

test('nobody is called to a gate that would refuse them', () => {
  const gate = {
    summary: { status: 'waiting', waitingFor: 'approval' },
    requester: 'a',
    barredApprovers: ['a'],
  };
  const member = (personId) => ({ personId, role: 'member' });
  expect(topicFor(gate, member('b'), true)).toBe('review');
  expect(topicFor(gate, member('b'), false)).toBeUndefined();
  expect(topicFor(gate, member('a'), true)).toBeUndefined();
});

test("a pause is news unless it was a person's own doing", () => {
  expect(momentOf({ status: 'paused', reason: 'task.paused' })).toBe('');
  expect(momentOf({ status: 'paused', reason: 'agent.usage_limit' })).toBe('Paused');
});

test('any notice fits in one push', () => {
  for (const unit of ['\u202e', '計', '😀', '"']) {
    const notice = noticeOf({
      id: '0123456789',
      status: 'failed',
      title: unit.repeat(5000),
      headline: unit.repeat(5000),
    });
    expect(Buffer.byteLength(JSON.stringify(notice))).toBeLessThan(3993);
  }
});
