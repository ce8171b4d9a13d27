old:
  code: 1
  output: |
    ▶ sums
      ✔ sound (1.69262ms)
      ✖ ancient (2.375545ms)
    ✖ sums (5.109679ms)
    ℹ tests 2
    ℹ suites 1
    ℹ pass 1
    ℹ fail 1
    ℹ cancelled 0
    ℹ skipped 0
    ℹ todo 0
    ℹ duration_ms 210.780747

    ✖ failing tests:

    test at test/a.test.js:7:3
    ✖ ancient (2.375545ms)
      AssertionError [ERR_ASSERTION]: 2 == 3
          at TestContext.<anonymous> (file:///sluice/work/test/a.test.js:8:12)
          at Test.runInAsyncScope (node:async_hooks:227:14)
          at Test.run (node:internal/test_runner/test:1306:25)
          at Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
          at Test.postRun (node:internal/test_runner/test:1447:19)
          at Test.run (node:internal/test_runner/test:1372:12)
          at async Promise.all (index 0)
          at async Suite.run (node:internal/test_runner/test:1771:7)
          at async startSubtestAfterBootstrap (node:internal/test_runner/harness:385:3) {
        generatedMessage: true,
        code: 'ERR_ASSERTION',
        actual: 2,
        expected: 3,
        operator: '==',
        diff: 'simple'
      }
  reports:
    - |
      <?xml version="1.0" encoding="utf-8"?>
      <testsuites>
      	<testsuite name="sums" time="0.005110" disabled="0" errors="0" tests="2" failures="1" skipped="0" hostname="sandbox">
      		<testcase name="sound" time="0.001693" classname="test" file="/sluice/work/test/a.test.js"/>
      		<testcase name="ancient" time="0.002376" classname="test" file="/sluice/work/test/a.test.js" failure="2 == 3">
      			<failure type="testCodeFailure" message="2 == 3">
      Error [ERR_TEST_FAILURE]: 2 == 3
          at async Promise.all (index 0) {
        code: 'ERR_TEST_FAILURE',
        failureType: 'testCodeFailure',
        cause: AssertionError [ERR_ASSERTION]: 2 == 3
            at TestContext.&lt;anonymous> (file:///sluice/work/test/a.test.js:8:12)
            at Test.runInAsyncScope (node:async_hooks:227:14)
            at Test.run (node:internal/test_runner/test:1306:25)
            at Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
            at Test.postRun (node:internal/test_runner/test:1447:19)
            at Test.run (node:internal/test_runner/test:1372:12)
            at async Promise.all (index 0)
            at async Suite.run (node:internal/test_runner/test:1771:7)
            at async startSubtestAfterBootstrap (node:internal/test_runner/harness:385:3) {
          generatedMessage: true,
          code: 'ERR_ASSERTION',
          actual: 2,
          expected: 3,
          operator: '==',
          diff: 'simple'
        }
      }
      			</failure>
      		</testcase>
      	</testsuite>
      	<!-- tests 2 -->
      	<!-- suites 1 -->
      	<!-- pass 1 -->
      	<!-- fail 1 -->
      	<!-- cancelled 0 -->
      	<!-- skipped 0 -->
      	<!-- todo 0 -->
      	<!-- duration_ms 210.780747 -->
      </testsuites>
moved:
  code: 1
  output: |
    ▶ sums
      ✔ sound (0.623906ms)
      ✔ handles_errors (0.106991ms)
      ﹣ later (0.070746ms) # SKIP
      ✖ ancient (1.466531ms)
    ✖ sums (3.446432ms)
    ℹ tests 4
    ℹ suites 1
    ℹ pass 2
    ℹ fail 1
    ℹ cancelled 0
    ℹ skipped 1
    ℹ todo 0
    ℹ duration_ms 192.494422

    ✖ failing tests:

    test at test/a.test.js:13:3
    ✖ ancient (1.466531ms)
      AssertionError [ERR_ASSERTION]: 2 == 3
          at TestContext.<anonymous> (file:///sluice/work/test/a.test.js:14:12)
          at Test.runInAsyncScope (node:async_hooks:227:14)
          at Test.run (node:internal/test_runner/test:1306:25)
          at Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
          at Test.postRun (node:internal/test_runner/test:1447:19)
          at Test.run (node:internal/test_runner/test:1372:12)
          at async Suite.processPendingSubtests (node:internal/test_runner/test:897:7) {
        generatedMessage: true,
        code: 'ERR_ASSERTION',
        actual: 2,
        expected: 3,
        operator: '==',
        diff: 'simple'
      }
  reports:
    - |
      <?xml version="1.0" encoding="utf-8"?>
      <testsuites>
      	<testsuite name="sums" time="0.003446" disabled="0" errors="0" tests="4" failures="1" skipped="1" hostname="sandbox">
      		<testcase name="sound" time="0.000624" classname="test" file="/sluice/work/test/a.test.js"/>
      		<testcase name="handles_errors" time="0.000107" classname="test" file="/sluice/work/test/a.test.js"/>
      		<testcase name="later" time="0.000071" classname="test" file="/sluice/work/test/a.test.js">
      			<skipped type="skipped" message="true"/>
      		</testcase>
      		<testcase name="ancient" time="0.001467" classname="test" file="/sluice/work/test/a.test.js" failure="2 == 3">
      			<failure type="testCodeFailure" message="2 == 3">
      [Error [ERR_TEST_FAILURE]: 2 == 3] {
        code: 'ERR_TEST_FAILURE',
        failureType: 'testCodeFailure',
        cause: AssertionError [ERR_ASSERTION]: 2 == 3
            at TestContext.&lt;anonymous> (file:///sluice/work/test/a.test.js:14:12)
            at Test.runInAsyncScope (node:async_hooks:227:14)
            at Test.run (node:internal/test_runner/test:1306:25)
            at Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
            at Test.postRun (node:internal/test_runner/test:1447:19)
            at Test.run (node:internal/test_runner/test:1372:12)
            at async Suite.processPendingSubtests (node:internal/test_runner/test:897:7) {
          generatedMessage: true,
          code: 'ERR_ASSERTION',
          actual: 2,
          expected: 3,
          operator: '==',
          diff: 'simple'
        }
      }
      			</failure>
      		</testcase>
      	</testsuite>
      	<!-- tests 4 -->
      	<!-- suites 1 -->
      	<!-- pass 2 -->
      	<!-- fail 1 -->
      	<!-- cancelled 0 -->
      	<!-- skipped 1 -->
      	<!-- todo 0 -->
      	<!-- duration_ms 192.494422 -->
      </testsuites>
more:
  code: 1
  output: |
    ▶ sums
      ✖ fresh (3.372832ms)
      ✔ sound (0.14669ms)
      ✖ ancient (0.283245ms)
    ✖ sums (4.931301ms)
    ℹ tests 3
    ℹ suites 1
    ℹ pass 1
    ℹ fail 2
    ℹ cancelled 0
    ℹ skipped 0
    ℹ todo 0
    ℹ duration_ms 272.599542

    ✖ failing tests:

    test at test/a.test.js:4:3
    ✖ fresh (3.372832ms)
      AssertionError [ERR_ASSERTION]: 2 == 3
          at TestContext.<anonymous> (file:///sluice/work/test/a.test.js:5:12)
          at Test.runInAsyncScope (node:async_hooks:227:14)
          at Test.run (node:internal/test_runner/test:1306:25)
          at Test.start (node:internal/test_runner/test:1177:17)
          at node:internal/test_runner/test:1769:71
          at node:internal/per_context/primordials:466:82
          at new Promise (<anonymous>)
          at new SafePromise (node:internal/per_context/primordials:435:3)
          at node:internal/per_context/primordials:466:9
          at Array.map (<anonymous>) {
        generatedMessage: true,
        code: 'ERR_ASSERTION',
        actual: 2,
        expected: 3,
        operator: '==',
        diff: 'simple'
      }

    test at test/a.test.js:10:3
    ✖ ancient (0.283245ms)
      AssertionError [ERR_ASSERTION]: 2 == 3
          at TestContext.<anonymous> (file:///sluice/work/test/a.test.js:11:12)
          at Test.runInAsyncScope (node:async_hooks:227:14)
          at Test.run (node:internal/test_runner/test:1306:25)
          at Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
          at Test.postRun (node:internal/test_runner/test:1447:19)
          at Test.run (node:internal/test_runner/test:1372:12)
          at async Suite.processPendingSubtests (node:internal/test_runner/test:897:7) {
        generatedMessage: true,
        code: 'ERR_ASSERTION',
        actual: 2,
        expected: 3,
        operator: '==',
        diff: 'simple'
      }
  reports:
    - |
      <?xml version="1.0" encoding="utf-8"?>
      <testsuites>
      	<testsuite name="sums" time="0.004931" disabled="0" errors="0" tests="3" failures="2" skipped="0" hostname="sandbox">
      		<testcase name="fresh" time="0.003373" classname="test" file="/sluice/work/test/a.test.js" failure="2 == 3">
      			<failure type="testCodeFailure" message="2 == 3">
      Error [ERR_TEST_FAILURE]: 2 == 3
          at new Promise (&lt;anonymous>)
          at Array.map (&lt;anonymous>) {
        code: 'ERR_TEST_FAILURE',
        failureType: 'testCodeFailure',
        cause: AssertionError [ERR_ASSERTION]: 2 == 3
            at TestContext.&lt;anonymous> (file:///sluice/work/test/a.test.js:5:12)
            at Test.runInAsyncScope (node:async_hooks:227:14)
            at Test.run (node:internal/test_runner/test:1306:25)
            at Test.start (node:internal/test_runner/test:1177:17)
            at node:internal/test_runner/test:1769:71
            at node:internal/per_context/primordials:466:82
            at new Promise (&lt;anonymous>)
            at new SafePromise (node:internal/per_context/primordials:435:3)
            at node:internal/per_context/primordials:466:9
            at Array.map (&lt;anonymous>) {
          generatedMessage: true,
          code: 'ERR_ASSERTION',
          actual: 2,
          expected: 3,
          operator: '==',
          diff: 'simple'
        }
      }
      			</failure>
      		</testcase>
      		<testcase name="sound" time="0.000147" classname="test" file="/sluice/work/test/a.test.js"/>
      		<testcase name="ancient" time="0.000283" classname="test" file="/sluice/work/test/a.test.js" failure="2 == 3">
      			<failure type="testCodeFailure" message="2 == 3">
      [Error [ERR_TEST_FAILURE]: 2 == 3] {
        code: 'ERR_TEST_FAILURE',
        failureType: 'testCodeFailure',
        cause: AssertionError [ERR_ASSERTION]: 2 == 3
            at TestContext.&lt;anonymous> (file:///sluice/work/test/a.test.js:11:12)
            at Test.runInAsyncScope (node:async_hooks:227:14)
            at Test.run (node:internal/test_runner/test:1306:25)
            at Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
            at Test.postRun (node:internal/test_runner/test:1447:19)
            at Test.run (node:internal/test_runner/test:1372:12)
            at async Suite.processPendingSubtests (node:internal/test_runner/test:897:7) {
          generatedMessage: true,
          code: 'ERR_ASSERTION',
          actual: 2,
          expected: 3,
          operator: '==',
          diff: 'simple'
        }
      }
      			</failure>
      		</testcase>
      	</testsuite>
      	<!-- tests 3 -->
      	<!-- suites 1 -->
      	<!-- pass 1 -->
      	<!-- fail 2 -->
      	<!-- cancelled 0 -->
      	<!-- skipped 0 -->
      	<!-- todo 0 -->
      	<!-- duration_ms 272.599542 -->
      </testsuites>
broken:
  code: 1
  output: |
    node:internal/modules/esm/resolve:271
        throw new ERR_MODULE_NOT_FOUND(
              ^

    Error [ERR_MODULE_NOT_FOUND]: Cannot find module '/sluice/work/test/helpr.js' imported from /sluice/work/test/a.test.js
        at finalizeResolution (node:internal/modules/esm/resolve:271:11)
        at moduleResolve (node:internal/modules/esm/resolve:865:10)
        at defaultResolve (node:internal/modules/esm/resolve:992:11)
        at #cachedDefaultResolve (node:internal/modules/esm/loader:691:20)
        at #resolveAndMaybeBlockOnLoaderThread (node:internal/modules/esm/loader:708:38)
        at ModuleLoader.resolveSync (node:internal/modules/esm/loader:740:52)
        at #resolve (node:internal/modules/esm/loader:673:17)
        at ModuleLoader.getOrCreateModuleJob (node:internal/modules/esm/loader:593:35)
        at ModuleJob.syncLink (node:internal/modules/esm/module_job:163:33)
        at ModuleJob.link (node:internal/modules/esm/module_job:253:17) {
      code: 'ERR_MODULE_NOT_FOUND',
      url: 'file:///sluice/work/test/helpr.js'
    }

    Node.js v24.16.0
    ✖ test/a.test.js (136.422728ms)
    ℹ tests 1
    ℹ suites 0
    ℹ pass 0
    ℹ fail 1
    ℹ cancelled 0
    ℹ skipped 0
    ℹ todo 0
    ℹ duration_ms 158.424717

    ✖ failing tests:

    test at test/a.test.js:1:1
    ✖ test/a.test.js (136.422728ms)
      'test failed'
  reports:
    - |
      <?xml version="1.0" encoding="utf-8"?>
      <testsuites>
      	<testcase name="test/a.test.js" time="0.136423" classname="test" file="/sluice/work/test/a.test.js" failure="test failed">
      		<failure type="testCodeFailure" message="test failed">
      [Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
      		</failure>
      	</testcase>
      	<!-- tests 1 -->
      	<!-- suites 0 -->
      	<!-- pass 0 -->
      	<!-- fail 1 -->
      	<!-- cancelled 0 -->
      	<!-- skipped 0 -->
      	<!-- todo 0 -->
      	<!-- duration_ms 158.424717 -->
      </testsuites>
empty:
  code: 0
  output: |
    ℹ tests 0
    ℹ suites 0
    ℹ pass 0
    ℹ fail 0
    ℹ cancelled 0
    ℹ skipped 0
    ℹ todo 0
    ℹ duration_ms 18.318071
  reports:
    - |
      <?xml version="1.0" encoding="utf-8"?>
      <testsuites>
      	<!-- tests 0 -->
      	<!-- suites 0 -->
      	<!-- pass 0 -->
      	<!-- fail 0 -->
      	<!-- cancelled 0 -->
      	<!-- skipped 0 -->
      	<!-- todo 0 -->
      	<!-- duration_ms 18.318071 -->
      </testsuites>
