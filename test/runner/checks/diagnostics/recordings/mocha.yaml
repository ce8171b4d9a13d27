old:
  code: 1
  output: |2+
    

      sums
        ✔ sound
        1) ancient


      1 passing (3ms)
      1 failing

      1) sums
           ancient:

          AssertionError [ERR_ASSERTION]: 2 == 3
          + expected - actual

          -2
          +3
          
          at Context.<anonymous> (test/a.test.js:7:12)
          at process.processImmediate (node:internal/timers:504:21)



  reports: []
moved:
  code: 1
  output: |2+
    

      sums
        ✔ sound
        ✔ handles_errors
        - later
        1) ancient


      2 passing (4ms)
      1 pending
      1 failing

      1) sums
           ancient:

          AssertionError [ERR_ASSERTION]: 2 == 3
          + expected - actual

          -2
          +3
          
          at Context.<anonymous> (test/a.test.js:13:12)
          at process.processImmediate (node:internal/timers:504:21)



  reports: []
more:
  code: 2
  output: |2+
    

      sums
        1) fresh
        ✔ sound
        2) ancient


      1 passing (5ms)
      2 failing

      1) sums
           fresh:

          AssertionError [ERR_ASSERTION]: 2 == 3
          + expected - actual

          -2
          +3
          
          at Context.<anonymous> (test/a.test.js:4:12)
          at process.processImmediate (node:internal/timers:504:21)

      2) sums
           ancient:

          AssertionError [ERR_ASSERTION]: 2 == 3
          + expected - actual

          -2
          +3
          
          at Context.<anonymous> (test/a.test.js:10:12)
          at process.processImmediate (node:internal/timers:504:21)



  reports: []
broken:
  code: 1
  output: |2
    
     Exception during run: Error: Cannot find module './helpr.js'
    Require stack:
    - /sluice/work/test/a.test.js
        at Module._resolveFilename (node:internal/modules/cjs/loader:1500:15)
        at wrapResolveFilename (node:internal/modules/cjs/loader:1071:27)
        at defaultResolveImplForCJSLoading (node:internal/modules/cjs/loader:1095:10)
        at resolveForCJSWithHooks (node:internal/modules/cjs/loader:1116:12)
        at Module._load (node:internal/modules/cjs/loader:1285:25)
        at wrapModuleLoad (node:internal/modules/cjs/loader:255:19)
        at Module.require (node:internal/modules/cjs/loader:1600:12)
        at require (node:internal/modules/helpers:153:16)
        at Object.<anonymous> (/sluice/work/test/a.test.js:1:1)
        at Module._compile (node:internal/modules/cjs/loader:1854:14)
        at Module._extensions..js (node:internal/modules/cjs/loader:1985:10)
        at Module.load (node:internal/modules/cjs/loader:1577:32)
        at Module._load (node:internal/modules/cjs/loader:1379:12)
        at wrapModuleLoad (node:internal/modules/cjs/loader:255:19)
        at loadCJSModuleWithModuleLoad (node:internal/modules/esm/translators:326:3)
        at ModuleWrap.<anonymous> (node:internal/modules/esm/translators:231:7)
        at ModuleJob.run (node:internal/modules/esm/module_job:439:25)
        at async onImport.tracePromise.__proto__ (node:internal/modules/esm/loader:633:26)
        at async formattedImport (/sluice/work/node_modules/mocha/lib/nodejs/esm-utils.cjs:11:14)
        at async Object.requireModule [as requireOrImport] (/sluice/work/node_modules/mocha/lib/nodejs/esm-utils.cjs:106:30)
        at async exports.loadFilesAsync (/sluice/work/node_modules/mocha/lib/nodejs/esm-utils.cjs:182:20)
        at async singleRun (/sluice/work/node_modules/mocha/lib/cli/run-helpers.cjs:174:3)
        at async exports.handler (/sluice/work/node_modules/mocha/lib/cli/run.cjs:143:5) {
      code: 'MODULE_NOT_FOUND',
      requireStack: [ '/sluice/work/test/a.test.js' ]
    }
  reports: []
empty:
  code: 0
  output: |2+
    

      0 passing (1ms)

  reports: []
