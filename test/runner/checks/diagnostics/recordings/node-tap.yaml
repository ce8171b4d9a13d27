old:
  code: 1
  output: |
    TAP version 13
    # Subtest: sums
        # Subtest: sound
        ok 1 - sound
          ---
          duration_ms: 0.751447
          type: 'test'
          ...
        # Subtest: ancient
        not ok 2 - ancient
          ---
          duration_ms: 0.902805
          type: 'test'
          location: '/sluice/work/test/a.test.js:7:3'
          failureType: 'testCodeFailure'
          error: '2 == 3'
          code: 'ERR_ASSERTION'
          name: 'AssertionError'
          expected: 3
          actual: 2
          operator: '=='
          stack: |-
            TestContext.<anonymous> (file:///sluice/work/test/a.test.js:8:12)
            Test.runInAsyncScope (node:async_hooks:227:14)
            Test.run (node:internal/test_runner/test:1306:25)
            Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
            Test.postRun (node:internal/test_runner/test:1447:19)
            Test.run (node:internal/test_runner/test:1372:12)
            async Promise.all (index 0)
            async Suite.run (node:internal/test_runner/test:1771:7)
            async startSubtestAfterBootstrap (node:internal/test_runner/harness:385:3)
          ...
        1..2
    not ok 1 - sums
      ---
      duration_ms: 6.785063
      type: 'suite'
      location: '/sluice/work/test/a.test.js:3:1'
      failureType: 'subtestsFailed'
      error: '1 subtest failed'
      code: 'ERR_TEST_FAILURE'
      ...
    1..1
    # tests 2
    # suites 1
    # pass 1
    # fail 1
    # cancelled 0
    # skipped 0
    # todo 0
    # duration_ms 223.252118
  reports: []
moved:
  code: 1
  output: |
    TAP version 13
    # Subtest: sums
        # Subtest: sound
        ok 1 - sound
          ---
          duration_ms: 0.735294
          type: 'test'
          ...
        # Subtest: handles_errors
        ok 2 - handles_errors
          ---
          duration_ms: 0.170756
          type: 'test'
          ...
        # Subtest: later
        ok 3 - later # SKIP
          ---
          duration_ms: 0.171487
          type: 'test'
          ...
        # Subtest: ancient
        not ok 4 - ancient
          ---
          duration_ms: 1.661654
          type: 'test'
          location: '/sluice/work/test/a.test.js:13:3'
          failureType: 'testCodeFailure'
          error: '2 == 3'
          code: 'ERR_ASSERTION'
          name: 'AssertionError'
          expected: 3
          actual: 2
          operator: '=='
          stack: |-
            TestContext.<anonymous> (file:///sluice/work/test/a.test.js:14:12)
            Test.runInAsyncScope (node:async_hooks:227:14)
            Test.run (node:internal/test_runner/test:1306:25)
            Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
            Test.postRun (node:internal/test_runner/test:1447:19)
            Test.run (node:internal/test_runner/test:1372:12)
            async Suite.processPendingSubtests (node:internal/test_runner/test:897:7)
          ...
        1..4
    not ok 1 - sums
      ---
      duration_ms: 6.342319
      type: 'suite'
      location: '/sluice/work/test/a.test.js:3:1'
      failureType: 'subtestsFailed'
      error: '1 subtest failed'
      code: 'ERR_TEST_FAILURE'
      ...
    1..1
    # tests 4
    # suites 1
    # pass 2
    # fail 1
    # cancelled 0
    # skipped 1
    # todo 0
    # duration_ms 236.866099
  reports: []
more:
  code: 1
  output: |
    TAP version 13
    # Subtest: sums
        # Subtest: fresh
        not ok 1 - fresh
          ---
          duration_ms: 1.409705
          type: 'test'
          location: '/sluice/work/test/a.test.js:4:3'
          failureType: 'testCodeFailure'
          error: '2 == 3'
          code: 'ERR_ASSERTION'
          name: 'AssertionError'
          expected: 3
          actual: 2
          operator: '=='
          stack: |-
            TestContext.<anonymous> (file:///sluice/work/test/a.test.js:5:12)
            Test.runInAsyncScope (node:async_hooks:227:14)
            Test.run (node:internal/test_runner/test:1306:25)
            Test.start (node:internal/test_runner/test:1177:17)
            node:internal/test_runner/test:1769:71
            node:internal/per_context/primordials:466:82
            new Promise (<anonymous>)
            new SafePromise (node:internal/per_context/primordials:435:3)
            node:internal/per_context/primordials:466:9
            Array.map (<anonymous>)
          ...
        # Subtest: sound
        ok 2 - sound
          ---
          duration_ms: 0.135093
          type: 'test'
          ...
        # Subtest: ancient
        not ok 3 - ancient
          ---
          duration_ms: 0.343385
          type: 'test'
          location: '/sluice/work/test/a.test.js:10:3'
          failureType: 'testCodeFailure'
          error: '2 == 3'
          code: 'ERR_ASSERTION'
          name: 'AssertionError'
          expected: 3
          actual: 2
          operator: '=='
          stack: |-
            TestContext.<anonymous> (file:///sluice/work/test/a.test.js:11:12)
            Test.runInAsyncScope (node:async_hooks:227:14)
            Test.run (node:internal/test_runner/test:1306:25)
            Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
            Test.postRun (node:internal/test_runner/test:1447:19)
            Test.run (node:internal/test_runner/test:1372:12)
            async Suite.processPendingSubtests (node:internal/test_runner/test:897:7)
          ...
        1..3
    not ok 1 - sums
      ---
      duration_ms: 2.986702
      type: 'suite'
      location: '/sluice/work/test/a.test.js:3:1'
      failureType: 'subtestsFailed'
      error: '2 subtests failed'
      code: 'ERR_TEST_FAILURE'
      ...
    1..1
    # tests 3
    # suites 1
    # pass 1
    # fail 2
    # cancelled 0
    # skipped 0
    # todo 0
    # duration_ms 278.721223
  reports: []
broken:
  code: 1
  output: |
    TAP version 13
    # node:internal/modules/esm/resolve:271
    #     throw new ERR_MODULE_NOT_FOUND(
    #           ^
    # Error [ERR_MODULE_NOT_FOUND]: Cannot find module '/sluice/work/test/helpr.js' imported from /sluice/work/test/a.test.js
    #     at finalizeResolution (node:internal/modules/esm/resolve:271:11)
    #     at moduleResolve (node:internal/modules/esm/resolve:865:10)
    #     at defaultResolve (node:internal/modules/esm/resolve:992:11)
    #     at \#cachedDefaultResolve (node:internal/modules/esm/loader:691:20)
    #     at \#resolveAndMaybeBlockOnLoaderThread (node:internal/modules/esm/loader:708:38)
    #     at ModuleLoader.resolveSync (node:internal/modules/esm/loader:740:52)
    #     at \#resolve (node:internal/modules/esm/loader:673:17)
    #     at ModuleLoader.getOrCreateModuleJob (node:internal/modules/esm/loader:593:35)
    #     at ModuleJob.syncLink (node:internal/modules/esm/module_job:163:33)
    #     at ModuleJob.link (node:internal/modules/esm/module_job:253:17) {
    #   code: 'ERR_MODULE_NOT_FOUND',
    #   url: 'file:///sluice/work/test/helpr.js'
    # }
    # Node.js v24.16.0
    # Subtest: test/a.test.js
    not ok 1 - test/a.test.js
      ---
      duration_ms: 147.626452
      type: 'test'
      location: '/sluice/work/test/a.test.js:1:1'
      failureType: 'testCodeFailure'
      exitCode: 1
      signal: ~
      error: 'test failed'
      code: 'ERR_TEST_FAILURE'
      ...
    1..1
    # tests 1
    # suites 0
    # pass 0
    # fail 1
    # cancelled 0
    # skipped 0
    # todo 0
    # duration_ms 176.480375
  reports: []
empty:
  code: 0
  output: |
    TAP version 13
    1..0
    # tests 0
    # suites 0
    # pass 0
    # fail 0
    # cancelled 0
    # skipped 0
    # todo 0
    # duration_ms 22.024458
  reports: []
