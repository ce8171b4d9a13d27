old:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (2 tests | 1 failed) 10ms
       ❯ sums (2)
         ✓ sound 2ms
         × ancient 6ms

    ⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js > sums > ancient
    AssertionError: expected 2 to be 3 // Object.is equality

    - Expected
    + Received

    - 3
    + 2

     ❯ test/a.test.js:7:19
          5|   });
          6|   test('ancient', () => {
          7|     expect(1 + 1).toBe(3);
           |                   ^
          8|   });
          9| });

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯


     Test Files  1 failed (1)
          Tests  1 failed | 1 passed (2)
       Start at  13:53:31
       Duration  500ms (transform 46%, import 24%, tests 17%, worker 12%)

    JSON report written to /sluice/work/report
  reports:
    - '{"numTotalTestSuites":2,"numPassedTestSuites":0,"numFailedTestSuites":2,"numPendingTestSuites":0,"numTotalTests":2,"numPassedTests":1,"numFailedTests":1,"numPendingTests":0,"numTodoTests":0,"snapshot":{"added":0,"failure":false,"filesAdded":0,"filesRemoved":0,"filesRemovedList":[],"filesUnmatched":0,"filesUpdated":0,"matched":0,"total":0,"unchecked":0,"uncheckedKeysByFile":[],"unmatched":0,"updated":0,"didUpdate":false},"startTime":1799070811936,"success":false,"testResults":[{"assertionResults":[{"ancestorTitles":["sums"],"fullName":"sums sound","status":"passed","title":"sound","duration":1.969575999999961,"failureMessages":[],"meta":{},"tags":[],"benchmarks":[]},{"ancestorTitles":["sums"],"fullName":"sums ancient","status":"failed","title":"ancient","duration":5.950449999999989,"failureMessages":["AssertionError: expected 2 to be 3 // Object.is equality\n    at /sluice/work/test/a.test.js:7:19\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:1695:35\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:2864:26\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3402:20\n    at new Promise (<anonymous>)\n    at runWithCancel (file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3397:10)\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3381:20\n    at new Promise (<anonymous>)\n    at runWithTimeout (file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3339:10)\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3989:64"],"meta":{},"tags":[],"benchmarks":[]}],"startTime":1799070812415,"endTime":1799070812422.9504,"status":"failed","message":"","name":"/sluice/work/test/a.test.js"}]}'
moved:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (4 tests | 1 failed | 1 skipped) 35ms
       ❯ sums (4)
         ✓ sound 8ms
         ✓ handles_errors 0ms
         ↓ later
         × ancient 17ms

    ⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js > sums > ancient
    AssertionError: expected 2 to be 3 // Object.is equality

    - Expected
    + Received

    - 3
    + 2

     ❯ test/a.test.js:13:19
         11|   });
         12|   test('ancient', () => {
         13|     expect(1 + 1).toBe(3);
           |                   ^
         14|   });
         15| });

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯


     Test Files  1 failed (1)
          Tests  1 failed | 2 passed | 1 skipped (4)
       Start at  13:53:33
       Duration  720ms (transform 47%, tests 25%, import 22%, worker 7%)

    JSON report written to /sluice/work/report
  reports:
    - '{"numTotalTestSuites":2,"numPassedTestSuites":0,"numFailedTestSuites":2,"numPendingTestSuites":0,"numTotalTests":4,"numPassedTests":2,"numFailedTests":1,"numPendingTests":1,"numTodoTests":0,"snapshot":{"added":0,"failure":false,"filesAdded":0,"filesRemoved":0,"filesRemovedList":[],"filesUnmatched":0,"filesUpdated":0,"matched":0,"total":0,"unchecked":0,"uncheckedKeysByFile":[],"unmatched":0,"updated":0,"didUpdate":false},"startTime":1799070813097,"success":false,"testResults":[{"assertionResults":[{"ancestorTitles":["sums"],"fullName":"sums sound","status":"passed","title":"sound","duration":7.52471300000002,"failureMessages":[],"meta":{},"tags":[],"benchmarks":[]},{"ancestorTitles":["sums"],"fullName":"sums handles_errors","status":"passed","title":"handles_errors","duration":0.21684500000003482,"failureMessages":[],"meta":{},"tags":[],"benchmarks":[]},{"ancestorTitles":["sums"],"fullName":"sums later","status":"skipped","title":"later","failureMessages":[],"meta":{},"tags":[],"benchmarks":[]},{"ancestorTitles":["sums"],"fullName":"sums ancient","status":"failed","title":"ancient","duration":17.06361400000003,"failureMessages":["AssertionError: expected 2 to be 3 // Object.is equality\n    at /sluice/work/test/a.test.js:13:19\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:1695:35\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:2864:26\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3402:20\n    at new Promise (<anonymous>)\n    at runWithCancel (file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3397:10)\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3381:20\n    at new Promise (<anonymous>)\n    at runWithTimeout (file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3339:10)\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3989:64"],"meta":{},"tags":[],"benchmarks":[]}],"startTime":1799070813735,"endTime":1799070813760.0637,"status":"failed","message":"","name":"/sluice/work/test/a.test.js"}]}'
more:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (3 tests | 2 failed) 21ms
       ❯ sums (3)
         × fresh 17ms
         ✓ sound 1ms
         × ancient 1ms

    ⎯⎯⎯⎯⎯⎯⎯ Failed Tests 2 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js > sums > fresh
    AssertionError: expected 2 to be 3 // Object.is equality

    - Expected
    + Received

    - 3
    + 2

     ❯ test/a.test.js:4:19
          2| describe('sums', () => {
          3|   test('fresh', () => {
          4|     expect(1 + 1).toBe(3);
           |                   ^
          5|   });
          6|   test('sound', () => {

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/2]⎯

     FAIL  test/a.test.js > sums > ancient
    AssertionError: expected 2 to be 3 // Object.is equality

    - Expected
    + Received

    - 3
    + 2

     ❯ test/a.test.js:10:19
          8|   });
          9|   test('ancient', () => {
         10|     expect(1 + 1).toBe(3);
           |                   ^
         11|   });
         12| });

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[2/2]⎯


     Test Files  1 failed (1)
          Tests  2 failed | 1 passed (3)
       Start at  13:53:34
       Duration  410ms (transform 45%, tests 26%, import 20%, worker 8%)

    JSON report written to /sluice/work/report
  reports:
    - '{"numTotalTestSuites":2,"numPassedTestSuites":0,"numFailedTestSuites":2,"numPendingTestSuites":0,"numTotalTests":3,"numPassedTests":1,"numFailedTests":2,"numPendingTests":0,"numTodoTests":0,"snapshot":{"added":0,"failure":false,"filesAdded":0,"filesRemoved":0,"filesRemovedList":[],"filesUnmatched":0,"filesUpdated":0,"matched":0,"total":0,"unchecked":0,"uncheckedKeysByFile":[],"unmatched":0,"updated":0,"didUpdate":false},"startTime":1799070814504,"success":false,"testResults":[{"assertionResults":[{"ancestorTitles":["sums"],"fullName":"sums fresh","status":"failed","title":"fresh","duration":17.138911999999948,"failureMessages":["AssertionError: expected 2 to be 3 // Object.is equality\n    at /sluice/work/test/a.test.js:4:19\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:1695:35\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:2864:26\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3402:20\n    at new Promise (<anonymous>)\n    at runWithCancel (file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3397:10)\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3381:20\n    at new Promise (<anonymous>)\n    at runWithTimeout (file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3339:10)\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3989:64"],"meta":{},"tags":[],"benchmarks":[]},{"ancestorTitles":["sums"],"fullName":"sums sound","status":"passed","title":"sound","duration":1.2447280000000092,"failureMessages":[],"meta":{},"tags":[],"benchmarks":[]},{"ancestorTitles":["sums"],"fullName":"sums ancient","status":"failed","title":"ancient","duration":1.0691150000000107,"failureMessages":["AssertionError: expected 2 to be 3 // Object.is equality\n    at /sluice/work/test/a.test.js:10:19\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:1695:35\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:2864:26\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3402:20\n    at new Promise (<anonymous>)\n    at runWithCancel (file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3397:10)\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3381:20\n    at new Promise (<anonymous>)\n    at runWithTimeout (file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3339:10)\n    at file:///sluice/work/node_modules/vitest/dist/chunks/run.zBhXlcZQ.js:3989:64"],"meta":{},"tags":[],"benchmarks":[]}],"startTime":1799070814888,"endTime":1799070814907.069,"status":"failed","message":"","name":"/sluice/work/test/a.test.js"}]}'
broken:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (0 test)

    ⎯⎯⎯⎯⎯⎯ Failed Suites 1 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js [ test/a.test.js ]
    Error: Cannot find module './helpr.js' imported from /sluice/work/test/a.test.js
     ❯ test/a.test.js:1:1
          1| import './helpr.js';
           | ^
          2| import { describe, expect, test } from 'vitest';
          3| describe('sums', () => {

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯


     Test Files  1 failed (1)
          Tests  no tests
       Start at  13:53:35
       Duration  462ms (worker 97%, environment 3%)

    JSON report written to /sluice/work/report
  reports:
    - "{\"numTotalTestSuites\":1,\"numPassedTestSuites\":0,\"numFailedTestSuites\":1,\"numPendingTestSuites\":0,\"numTotalTests\":0,\"numPassedTests\":0,\"numFailedTests\":0,\"numPendingTests\":0,\"numTodoTests\":0,\"snapshot\":{\"added\":0,\"failure\":false,\"filesAdded\":0,\"filesRemoved\":0,\"filesRemovedList\":[],\"filesUnmatched\":0,\"filesUpdated\":0,\"matched\":0,\"total\":0,\"unchecked\":0,\"uncheckedKeysByFile\":[],\"unmatched\":0,\"updated\":0,\"didUpdate\":false},\"startTime\":1799070815546,\"success\":false,\"testResults\":[{\"assertionResults\":[],\"startTime\":1799070815546,\"endTime\":1799070815546,\"status\":\"failed\",\"message\":\"Cannot find module './helpr.js' imported from /sluice/work/test/a.test.js\",\"name\":\"/sluice/work/test/a.test.js\"}]}"
empty:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

    No test files found, exiting with code 1

    include: **/*.{test,spec}.?(c|m)[jt]s?(x)
    exclude:  **/node_modules/**, **/.git/**

    JSON report written to /sluice/work/report
  reports:
    - '{"numTotalTestSuites":0,"numPassedTestSuites":0,"numFailedTestSuites":0,"numPendingTestSuites":0,"numTotalTests":0,"numPassedTests":0,"numFailedTests":0,"numPendingTests":0,"numTodoTests":0,"snapshot":{"added":0,"failure":false,"filesAdded":0,"filesRemoved":0,"filesRemovedList":[],"filesUnmatched":0,"filesUpdated":0,"matched":0,"total":0,"unchecked":0,"uncheckedKeysByFile":[],"unmatched":0,"updated":0,"didUpdate":false},"startTime":1799070816694,"success":false,"testResults":[]}'
