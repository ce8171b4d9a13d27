old:
  code: 1
  output: |+
    
    /sluice/work/src/a.js
      3:30  error  'ancient' is not defined  no-undef

    ✖ 1 problem (1 error, 0 warnings)

  reports: []
moved:
  code: 1
  output: |+
    
    /sluice/work/src/a.js
      5:30  error  'ancient' is not defined  no-undef

    ✖ 1 problem (1 error, 0 warnings)

  reports: []
more:
  code: 1
  output: |+
    
    /sluice/work/src/a.js
      2:28  error  'fresh' is not defined    no-undef
      4:30  error  'ancient' is not defined  no-undef

    ✖ 2 problems (2 errors, 0 warnings)

  reports: []
