old:
  code: 1
  output: |
    FAIL test/a.test.js
      sums
        ✓ sound (1 ms)
        ✕ ancient (1 ms)

      ● sums › ancient

        expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

           5 |   });
           6 |   test('ancient', () => {
        >  7 |     expect(1 + 1).toBe(3);
             |                   ^
           8 |   });
           9 | });
          10 |

          at Object.toBe (test/a.test.js:7:19)

    Test Suites: 1 failed, 1 total
    Tests:       1 failed, 1 passed, 2 total
    Snapshots:   0 total
    Time:        0.477 s
    Ran all test suites.
    Test results written to: report
  reports:
    - |
      {"numFailedTestSuites":1,"numFailedTests":1,"numPassedTestSuites":0,"numPassedTests":1,"numPendingTestSuites":0,"numPendingTests":0,"numRuntimeErrorTestSuites":0,"numTodoTests":0,"numTotalTestSuites":1,"numTotalTests":2,"openHandles":[],"snapshot":{"added":0,"didUpdate":false,"failure":false,"filesAdded":0,"filesRemoved":0,"filesRemovedList":[],"filesUnmatched":0,"filesUpdated":0,"matched":0,"total":0,"unchecked":0,"uncheckedKeysByFile":[],"unmatched":0,"updated":0},"startTime":1799070831219,"success":false,"testResults":[{"assertionResults":[{"ancestorTitles":["sums"],"duration":1,"failing":false,"failureDetails":[],"failureMessages":[],"fullName":"sums sound","invocations":1,"location":null,"numPassingAsserts":1,"retryMessages":[],"retryReasons":[],"status":"passed","title":"sound","startAt":1799070831668},{"ancestorTitles":["sums"],"duration":1,"failing":false,"failureDetails":[{"matcherResult":{"actual":2,"expected":3,"message":"expect(received).toBe(expected) // Object.is equality\n\nExpected: 3\nReceived: 2","name":"toBe","pass":false}}],"failureMessages":["Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: 3\nReceived: 2\n    at Object.toBe (/sluice/work/test/a.test.js:7:19)\n    at Promise.finally.completed (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)\n    at new Promise (<anonymous>)\n    at callAsyncCircusFn (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)\n    at _callCircusTest (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)\n    at _runTestInContext (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)\n    at runTestWithContext (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:996:5)\n    at _runTestsForDescribeBlockOnce (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)\n    at _runTestsForDescribeBlock (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at _runTestsForDescribeBlockOnce (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)\n    at _runTestsForDescribeBlock (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at run (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:789:3)\n    at runAndTransformResultsToJestFormat (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)\n    at jestAdapter (/sluice/work/node_modules/jest-circus/build/runner.js:111:19)\n    at runTestInternal (/sluice/work/node_modules/jest-runner/build/index.js:247:16)\n    at runTest (/sluice/work/node_modules/jest-runner/build/index.js:315:7)"],"fullName":"sums ancient","invocations":1,"location":null,"numPassingAsserts":0,"retryMessages":[],"retryReasons":[],"status":"failed","title":"ancient","startAt":1799070831670}],"endTime":1799070831690,"message":"  ● sums › ancient\n\n    expect(received).toBe(expected) // Object.is equality\n\n    Expected: 3\n    Received: 2\n\n       5 |   });\n       6 |   test('ancient', () => {\n    >  7 |     expect(1 + 1).toBe(3);\n         |                   ^\n       8 |   });\n       9 | });\n      10 |\n\n      at Object.toBe (test/a.test.js:7:19)\n","name":"/sluice/work/test/a.test.js","startTime":1799070831449,"status":"failed","summary":""}],"wasInterrupted":false}
moved:
  code: 1
  output: |
    FAIL test/a.test.js
      sums
        ✓ sound (2 ms)
        ✓ handles_errors
        ✕ ancient (1 ms)
        ○ skipped later

      ● sums › ancient

        expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

          11 |   });
          12 |   test('ancient', () => {
        > 13 |     expect(1 + 1).toBe(3);
             |                   ^
          14 |   });
          15 | });
          16 |

          at Object.toBe (test/a.test.js:13:19)

    Test Suites: 1 failed, 1 total
    Tests:       1 failed, 1 skipped, 2 passed, 4 total
    Snapshots:   0 total
    Time:        0.446 s, estimated 1 s
    Ran all test suites.
    Test results written to: report
  reports:
    - |
      {"numFailedTestSuites":1,"numFailedTests":1,"numPassedTestSuites":0,"numPassedTests":2,"numPendingTestSuites":0,"numPendingTests":1,"numRuntimeErrorTestSuites":0,"numTodoTests":0,"numTotalTestSuites":1,"numTotalTests":4,"openHandles":[],"snapshot":{"added":0,"didUpdate":false,"failure":false,"filesAdded":0,"filesRemoved":0,"filesRemovedList":[],"filesUnmatched":0,"filesUpdated":0,"matched":0,"total":0,"unchecked":0,"uncheckedKeysByFile":[],"unmatched":0,"updated":0},"startTime":1799070832037,"success":false,"testResults":[{"assertionResults":[{"ancestorTitles":["sums"],"duration":2,"failing":false,"failureDetails":[],"failureMessages":[],"fullName":"sums sound","invocations":1,"location":null,"numPassingAsserts":1,"retryMessages":[],"retryReasons":[],"status":"passed","title":"sound","startAt":1799070832455},{"ancestorTitles":["sums"],"duration":0,"failing":false,"failureDetails":[],"failureMessages":[],"fullName":"sums handles_errors","invocations":1,"location":null,"numPassingAsserts":1,"retryMessages":[],"retryReasons":[],"status":"passed","title":"handles_errors","startAt":1799070832459},{"ancestorTitles":["sums"],"duration":null,"failing":false,"failureDetails":[],"failureMessages":[],"fullName":"sums later","invocations":1,"location":null,"numPassingAsserts":0,"retryMessages":[],"retryReasons":[],"status":"pending","title":"later","startAt":1799070832460},{"ancestorTitles":["sums"],"duration":1,"failing":false,"failureDetails":[{"matcherResult":{"actual":2,"expected":3,"message":"expect(received).toBe(expected) // Object.is equality\n\nExpected: 3\nReceived: 2","name":"toBe","pass":false}}],"failureMessages":["Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: 3\nReceived: 2\n    at Object.toBe (/sluice/work/test/a.test.js:13:19)\n    at Promise.finally.completed (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)\n    at new Promise (<anonymous>)\n    at callAsyncCircusFn (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)\n    at _callCircusTest (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)\n    at _runTestInContext (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)\n    at runTestWithContext (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:996:5)\n    at _runTestsForDescribeBlockOnce (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)\n    at _runTestsForDescribeBlock (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at _runTestsForDescribeBlockOnce (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)\n    at _runTestsForDescribeBlock (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at run (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:789:3)\n    at runAndTransformResultsToJestFormat (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)\n    at jestAdapter (/sluice/work/node_modules/jest-circus/build/runner.js:111:19)\n    at runTestInternal (/sluice/work/node_modules/jest-runner/build/index.js:247:16)\n    at runTest (/sluice/work/node_modules/jest-runner/build/index.js:315:7)"],"fullName":"sums ancient","invocations":1,"location":null,"numPassingAsserts":0,"retryMessages":[],"retryReasons":[],"status":"failed","title":"ancient","startAt":1799070832460}],"endTime":1799070832479,"message":"  ● sums › ancient\n\n    expect(received).toBe(expected) // Object.is equality\n\n    Expected: 3\n    Received: 2\n\n      11 |   });\n      12 |   test('ancient', () => {\n    > 13 |     expect(1 + 1).toBe(3);\n         |                   ^\n      14 |   });\n      15 | });\n      16 |\n\n      at Object.toBe (test/a.test.js:13:19)\n","name":"/sluice/work/test/a.test.js","startTime":1799070832213,"status":"failed","summary":""}],"wasInterrupted":false}
more:
  code: 1
  output: |
    FAIL test/a.test.js
      sums
        ✕ fresh (5 ms)
        ✓ sound (2 ms)
        ✕ ancient (1 ms)

      ● sums › fresh

        expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

          2 | describe('sums', () => {
          3 |   test('fresh', () => {
        > 4 |     expect(1 + 1).toBe(3);
            |                   ^
          5 |   });
          6 |   test('sound', () => {
          7 |     expect(1 + 1).toBe(2);

          at Object.toBe (test/a.test.js:4:19)

      ● sums › ancient

        expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

           8 |   });
           9 |   test('ancient', () => {
        > 10 |     expect(1 + 1).toBe(3);
             |                   ^
          11 |   });
          12 | });
          13 |

          at Object.toBe (test/a.test.js:10:19)

    Test Suites: 1 failed, 1 total
    Tests:       2 failed, 1 passed, 3 total
    Snapshots:   0 total
    Time:        0.551 s, estimated 1 s
    Ran all test suites.
    Test results written to: report
  reports:
    - |
      {"numFailedTestSuites":1,"numFailedTests":2,"numPassedTestSuites":0,"numPassedTests":1,"numPendingTestSuites":0,"numPendingTests":0,"numRuntimeErrorTestSuites":0,"numTodoTests":0,"numTotalTestSuites":1,"numTotalTests":3,"openHandles":[],"snapshot":{"added":0,"didUpdate":false,"failure":false,"filesAdded":0,"filesRemoved":0,"filesRemovedList":[],"filesUnmatched":0,"filesUpdated":0,"matched":0,"total":0,"unchecked":0,"uncheckedKeysByFile":[],"unmatched":0,"updated":0},"startTime":1799070832873,"success":false,"testResults":[{"assertionResults":[{"ancestorTitles":["sums"],"duration":5,"failing":false,"failureDetails":[{"matcherResult":{"actual":2,"expected":3,"message":"expect(received).toBe(expected) // Object.is equality\n\nExpected: 3\nReceived: 2","name":"toBe","pass":false}}],"failureMessages":["Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: 3\nReceived: 2\n    at Object.toBe (/sluice/work/test/a.test.js:4:19)\n    at Promise.finally.completed (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)\n    at new Promise (<anonymous>)\n    at callAsyncCircusFn (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)\n    at _callCircusTest (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)\n    at _runTestInContext (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)\n    at runTestWithContext (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:996:5)\n    at _runTestsForDescribeBlockOnce (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)\n    at _runTestsForDescribeBlock (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at _runTestsForDescribeBlockOnce (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)\n    at _runTestsForDescribeBlock (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at run (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:789:3)\n    at runAndTransformResultsToJestFormat (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)\n    at jestAdapter (/sluice/work/node_modules/jest-circus/build/runner.js:111:19)\n    at runTestInternal (/sluice/work/node_modules/jest-runner/build/index.js:247:16)\n    at runTest (/sluice/work/node_modules/jest-runner/build/index.js:315:7)"],"fullName":"sums fresh","invocations":1,"location":null,"numPassingAsserts":0,"retryMessages":[],"retryReasons":[],"status":"failed","title":"fresh","startAt":1799070833356},{"ancestorTitles":["sums"],"duration":2,"failing":false,"failureDetails":[],"failureMessages":[],"fullName":"sums sound","invocations":1,"location":null,"numPassingAsserts":1,"retryMessages":[],"retryReasons":[],"status":"passed","title":"sound","startAt":1799070833365},{"ancestorTitles":["sums"],"duration":1,"failing":false,"failureDetails":[{"matcherResult":{"actual":2,"expected":3,"message":"expect(received).toBe(expected) // Object.is equality\n\nExpected: 3\nReceived: 2","name":"toBe","pass":false}}],"failureMessages":["Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: 3\nReceived: 2\n    at Object.toBe (/sluice/work/test/a.test.js:10:19)\n    at Promise.finally.completed (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)\n    at new Promise (<anonymous>)\n    at callAsyncCircusFn (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)\n    at _callCircusTest (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)\n    at _runTestInContext (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)\n    at runTestWithContext (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:996:5)\n    at _runTestsForDescribeBlockOnce (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)\n    at _runTestsForDescribeBlock (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at _runTestsForDescribeBlockOnce (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)\n    at _runTestsForDescribeBlock (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at run (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:789:3)\n    at runAndTransformResultsToJestFormat (/sluice/work/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)\n    at jestAdapter (/sluice/work/node_modules/jest-circus/build/runner.js:111:19)\n    at runTestInternal (/sluice/work/node_modules/jest-runner/build/index.js:247:16)\n    at runTest (/sluice/work/node_modules/jest-runner/build/index.js:315:7)"],"fullName":"sums ancient","invocations":1,"location":null,"numPassingAsserts":0,"retryMessages":[],"retryReasons":[],"status":"failed","title":"ancient","startAt":1799070833368}],"endTime":1799070833396,"message":"  ● sums › fresh\n\n    expect(received).toBe(expected) // Object.is equality\n\n    Expected: 3\n    Received: 2\n\n      2 | describe('sums', () => {\n      3 |   test('fresh', () => {\n    > 4 |     expect(1 + 1).toBe(3);\n        |                   ^\n      5 |   });\n      6 |   test('sound', () => {\n      7 |     expect(1 + 1).toBe(2);\n\n      at Object.toBe (test/a.test.js:4:19)\n\n  ● sums › ancient\n\n    expect(received).toBe(expected) // Object.is equality\n\n    Expected: 3\n    Received: 2\n\n       8 |   });\n       9 |   test('ancient', () => {\n    > 10 |     expect(1 + 1).toBe(3);\n         |                   ^\n      11 |   });\n      12 | });\n      13 |\n\n      at Object.toBe (test/a.test.js:10:19)\n","name":"/sluice/work/test/a.test.js","startTime":1799070833083,"status":"failed","summary":""}],"wasInterrupted":false}
broken:
  code: 1
  output: |
    FAIL test/a.test.js
      ● Test suite failed to run

        Cannot find module './helpr.js' from 'test/a.test.js'

        > 1 | require('./helpr.js');
            | ^
          2 |
          3 | describe('sums', () => {
          4 |   test('sound', () => {

          at Resolver._throwModNotFoundError (../node_modules/jest-resolve/build/index.js:1031:11)
          at Object.require (test/a.test.js:1:1)

    Test Suites: 1 failed, 1 total
    Tests:       0 total
    Snapshots:   0 total
    Time:        0.706 s, estimated 1 s
    Ran all test suites.
    Test results written to: report
  reports:
    - |
      {"numFailedTestSuites":1,"numFailedTests":0,"numPassedTestSuites":0,"numPassedTests":0,"numPendingTestSuites":0,"numPendingTests":0,"numRuntimeErrorTestSuites":1,"numTodoTests":0,"numTotalTestSuites":1,"numTotalTests":0,"openHandles":[],"snapshot":{"added":0,"didUpdate":false,"failure":false,"filesAdded":0,"filesRemoved":0,"filesRemovedList":[],"filesUnmatched":0,"filesUpdated":0,"matched":0,"total":0,"unchecked":0,"uncheckedKeysByFile":[],"unmatched":0,"updated":0},"startTime":1799070834046,"success":false,"testResults":[{"assertionResults":[],"coverage":{},"endTime":1799070834759,"message":"  ● Test suite failed to run\n\n    Cannot find module './helpr.js' from 'test/a.test.js'\n\n    > 1 | require('./helpr.js');\n        | ^\n      2 |\n      3 | describe('sums', () => {\n      4 |   test('sound', () => {\n\n      at Resolver._throwModNotFoundError (../node_modules/jest-resolve/build/index.js:1031:11)\n      at Object.require (test/a.test.js:1:1)\n","name":"/sluice/work/test/a.test.js","startTime":1799070834759,"status":"failed","summary":""}],"wasInterrupted":false}
empty:
  code: 1
  output: |
    No tests found, exiting with code 1
    Run with `--passWithNoTests` to exit with code 0
    In /sluice/work
      1 file checked.
      testMatch: **/__tests__/**/*.?([mc])[jt]s?(x), **/?(*.)+(spec|test).?([mc])[jt]s?(x) - 0 matches
      testPathIgnorePatterns: /node_modules/ - 1 match
      testRegex:  - 0 matches
    Pattern:  - 0 matches
  reports: []
