old:
  code: 1
  output: |
    
    Running 2 tests using 1 worker
    (node:2362) Warning: The 'NO_COLOR' env is ignored due to the 'FORCE_COLOR' env being set.
    (Use `node --trace-warnings ...` to show where the warning was created)
    ·F

      1) test/a.test.js:6:3 › sums › ancient ───────────────────────────────────────────────────────────

        Error: expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

           5 |   });
           6 |   test('ancient', () => {
        >  7 |     expect(1 + 1).toBe(3);
             |                   ^
           8 |   });
           9 | });
          10 |
            at /sluice/work/test/a.test.js:7:19

        Error Context: test-results/test-a-sums-ancient/error-context.md

      1 failed
        test/a.test.js:6:3 › sums › ancient ────────────────────────────────────────────────────────────
      1 passed (1.7s)
  reports: []
moved:
  code: 1
  output: |
    
    Running 4 tests using 1 worker
    (node:2513) Warning: The 'NO_COLOR' env is ignored due to the 'FORCE_COLOR' env being set.
    (Use `node --trace-warnings ...` to show where the warning was created)
    ··°F

      1) test/a.test.js:12:3 › sums › ancient ──────────────────────────────────────────────────────────

        Error: expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

          11 |   });
          12 |   test('ancient', () => {
        > 13 |     expect(1 + 1).toBe(3);
             |                   ^
          14 |   });
          15 | });
          16 |
            at /sluice/work/test/a.test.js:13:19

        Error Context: test-results/test-a-sums-ancient/error-context.md

      1 failed
        test/a.test.js:12:3 › sums › ancient ───────────────────────────────────────────────────────────
      1 skipped
      2 passed (1.8s)
  reports: []
more:
  code: 1
  output: |
    
    Running 3 tests using 1 worker
    (node:2708) Warning: The 'NO_COLOR' env is ignored due to the 'FORCE_COLOR' env being set.
    (Use `node --trace-warnings ...` to show where the warning was created)
    F(node:2791) Warning: The 'NO_COLOR' env is ignored due to the 'FORCE_COLOR' env being set.
    (Use `node --trace-warnings ...` to show where the warning was created)
    ·F

      1) test/a.test.js:3:3 › sums › fresh ─────────────────────────────────────────────────────────────

        Error: expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

          2 | test.describe('sums', () => {
          3 |   test('fresh', () => {
        > 4 |     expect(1 + 1).toBe(3);
            |                   ^
          5 |   });
          6 |   test('sound', () => {
          7 |     expect(1 + 1).toBe(2);
            at /sluice/work/test/a.test.js:4:19

        Error Context: test-results/test-a-sums-fresh/error-context.md

      2) test/a.test.js:9:3 › sums › ancient ───────────────────────────────────────────────────────────

        Error: expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

           8 |   });
           9 |   test('ancient', () => {
        > 10 |     expect(1 + 1).toBe(3);
             |                   ^
          11 |   });
          12 | });
          13 |
            at /sluice/work/test/a.test.js:10:19

        Error Context: test-results/test-a-sums-ancient/error-context.md

      2 failed
        test/a.test.js:3:3 › sums › fresh ──────────────────────────────────────────────────────────────
        test/a.test.js:9:3 › sums › ancient ────────────────────────────────────────────────────────────
      1 passed (3.1s)
  reports: []
broken:
  code: 1
  output: |+
    
    Error: Cannot find module '/sluice/work/test/helpr.js' imported from /sluice/work/test/a.test.js
        at eval (<anonymous>:1:1)

    Error: No tests found


  reports: []
empty:
  code: 1
  output: |+
    
    Error: No tests found


  reports: []
