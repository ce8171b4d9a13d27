old:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (2 tests | 1 failed) 10ms
       ❯ sums (2)
         ✓ sound 3ms
         × ancient 4ms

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
       Start at  13:53:37
       Duration  419ms (transform 59%, import 24%, tests 12%, worker 4%)

    JUNIT report written to /sluice/work/report
  reports:
    - |
      <?xml version="1.0" encoding="UTF-8" ?>
      <testsuites name="vitest tests" tests="2" failures="1" errors="0" time="0.009821645">
          <testsuite name="test/a.test.js" timestamp="2027-01-04T13:53:37.704Z" hostname="sandbox" tests="2" failures="1" errors="0" skipped="0" time="0.009821645">
              <testcase classname="test/a.test.js" name="sums &gt; sound" time="0.002549671">
              </testcase>
              <testcase classname="test/a.test.js" name="sums &gt; ancient" time="0.004352282">
                  <failure message="expected 2 to be 3 // Object.is equality" type="AssertionError">
      AssertionError: expected 2 to be 3 // Object.is equality

      - Expected
      + Received

      - 3
      + 2

       ❯ test/a.test.js:7:19
                  </failure>
              </testcase>
          </testsuite>
      </testsuites>
moved:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (4 tests | 1 failed | 1 skipped) 14ms
       ❯ sums (4)
         ✓ sound 1ms
         ✓ handles_errors 0ms
         ↓ later
         × ancient 7ms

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
       Start at  13:53:38
       Duration  461ms (import 37%, transform 28%, tests 22%, worker 12%)

    JUNIT report written to /sluice/work/report
  reports:
    - |
      <?xml version="1.0" encoding="UTF-8" ?>
      <testsuites name="vitest tests" tests="4" failures="1" errors="0" time="0.013590075">
          <testsuite name="test/a.test.js" timestamp="2027-01-04T13:53:38.869Z" hostname="sandbox" tests="4" failures="1" errors="0" skipped="1" time="0.013590075">
              <testcase classname="test/a.test.js" name="sums &gt; sound" time="0.001465059">
              </testcase>
              <testcase classname="test/a.test.js" name="sums &gt; handles_errors" time="0.000176735">
              </testcase>
              <testcase classname="test/a.test.js" name="sums &gt; later" time="0">
                  <skipped/>
              </testcase>
              <testcase classname="test/a.test.js" name="sums &gt; ancient" time="0.006509459">
                  <failure message="expected 2 to be 3 // Object.is equality" type="AssertionError">
      AssertionError: expected 2 to be 3 // Object.is equality

      - Expected
      + Received

      - 3
      + 2

       ❯ test/a.test.js:13:19
                  </failure>
              </testcase>
          </testsuite>
      </testsuites>
more:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (3 tests | 2 failed) 9ms
       ❯ sums (3)
         × fresh 6ms
         ✓ sound 0ms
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
       Start at  13:53:39
       Duration  288ms (transform 40%, import 31%, tests 18%, worker 11%)

    JUNIT report written to /sluice/work/report
  reports:
    - |
      <?xml version="1.0" encoding="UTF-8" ?>
      <testsuites name="vitest tests" tests="3" failures="2" errors="0" time="0.009047879">
          <testsuite name="test/a.test.js" timestamp="2027-01-04T13:53:39.887Z" hostname="sandbox" tests="3" failures="2" errors="0" skipped="0" time="0.009047879">
              <testcase classname="test/a.test.js" name="sums &gt; fresh" time="0.006231883">
                  <failure message="expected 2 to be 3 // Object.is equality" type="AssertionError">
      AssertionError: expected 2 to be 3 // Object.is equality

      - Expected
      + Received

      - 3
      + 2

       ❯ test/a.test.js:4:19
                  </failure>
              </testcase>
              <testcase classname="test/a.test.js" name="sums &gt; sound" time="0.000358367">
              </testcase>
              <testcase classname="test/a.test.js" name="sums &gt; ancient" time="0.000877196">
                  <failure message="expected 2 to be 3 // Object.is equality" type="AssertionError">
      AssertionError: expected 2 to be 3 // Object.is equality

      - Expected
      + Received

      - 3
      + 2

       ❯ test/a.test.js:10:19
                  </failure>
              </testcase>
          </testsuite>
      </testsuites>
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
       Start at  13:53:40
       Duration  491ms (worker 99%, environment 1%)

    JUNIT report written to /sluice/work/report
  reports:
    - |
      <?xml version="1.0" encoding="UTF-8" ?>
      <testsuites name="vitest tests" tests="1" failures="1" errors="0" time="0">
          <testsuite name="test/a.test.js" timestamp="2027-01-04T13:53:40.981Z" hostname="sandbox" tests="1" failures="1" errors="0" skipped="0" time="0">
              <testcase classname="test/a.test.js" name="test/a.test.js" time="0">
                  <failure message="Cannot find module &apos;./helpr.js&apos; imported from /sluice/work/test/a.test.js" type="Error">
      Error: Cannot find module &apos;./helpr.js&apos; imported from /sluice/work/test/a.test.js
       ❯ test/a.test.js:1:1

      ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
      Serialized Error: { code: &apos;ERR_MODULE_NOT_FOUND&apos; }
                  </failure>
              </testcase>
          </testsuite>
      </testsuites>
empty:
  code: 1
  output: |2
    
     RUN  v5.1.2 /sluice/work

    No test files found, exiting with code 1

    include: **/*.{test,spec}.?(c|m)[jt]s?(x)
    exclude:  **/node_modules/**, **/.git/**

    JUNIT report written to /sluice/work/report
  reports:
    - |
      <?xml version="1.0" encoding="UTF-8" ?>
      <testsuites name="vitest tests" tests="0" failures="0" errors="0" time="0">
      </testsuites>
