old:
  code: 1
  output: |
    ▶ sums
      ✔ sound (0.763646ms)
      ✖ ancient (0.89972ms)
    ✖ sums (4.449898ms)
    ℹ tests 2
    ℹ suites 1
    ℹ pass 1
    ℹ fail 1
    ℹ cancelled 0
    ℹ skipped 0
    ℹ todo 0
    ℹ duration_ms 139.166946

    ✖ failing tests:

    test at test/a.test.js:7:3
    ✖ ancient (0.89972ms)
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
  reports: []
moved:
  code: 1
  output: |
    ▶ sums
      ✔ sound (0.652709ms)
      ✔ handles_errors (0.097937ms)
      ﹣ later (0.067892ms) # SKIP
      ✖ ancient (1.028834ms)
    ✖ sums (2.816507ms)
    ℹ tests 4
    ℹ suites 1
    ℹ pass 2
    ℹ fail 1
    ℹ cancelled 0
    ℹ skipped 1
    ℹ todo 0
    ℹ duration_ms 136.496228

    ✖ failing tests:

    test at test/a.test.js:13:3
    ✖ ancient (1.028834ms)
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
  reports: []
more:
  code: 1
  output: |
    ▶ sums
      ✖ fresh (1.424908ms)
      ✔ sound (0.154802ms)
      ✖ ancient (0.27312ms)
    ✖ sums (5.313194ms)
    ℹ tests 3
    ℹ suites 1
    ℹ pass 1
    ℹ fail 2
    ℹ cancelled 0
    ℹ skipped 0
    ℹ todo 0
    ℹ duration_ms 190.548193

    ✖ failing tests:

    test at test/a.test.js:4:3
    ✖ fresh (1.424908ms)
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
    ✖ ancient (0.27312ms)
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
  reports: []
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
    ✖ test/a.test.js (137.564626ms)
    ℹ tests 1
    ℹ suites 0
    ℹ pass 0
    ℹ fail 1
    ℹ cancelled 0
    ℹ skipped 0
    ℹ todo 0
    ℹ duration_ms 158.78275

    ✖ failing tests:

    test at test/a.test.js:1:1
    ✖ test/a.test.js (137.564626ms)
      'test failed'
  reports: []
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
    ℹ duration_ms 20.688379
  reports: []
