old:
  code: 1
  output: |+
    src/a.js:3:30 lint/correctness/noUndeclaredVariables ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × The ancient variable is undeclared.
      
        2 │ export const sound_value = 1;
      > 3 │ export const ancient_value = ancient;
          │                              ^^^^^^^
        4 │ 
      
      i Using an undeclared variable at runtime can throw a ReferenceError. It often points to a typo or a missing import.
      
      i Declare or import the variable, or fix its name.
      
      i By default, Biome recognizes browser and Node.js globals.
        You can ignore more globals using the javascript.globals configuration.
      

    Checked 1 file in 2ms. No fixes applied.
    Found 1 error.
    lint ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × Some errors were emitted while running checks.
      

  reports: []
moved:
  code: 1
  output: |+
    src/a.js:5:30 lint/correctness/noUndeclaredVariables ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × The ancient variable is undeclared.
      
        3 │ export const handles_errors_value = 1;
        4 │ export const later_value = 1;
      > 5 │ export const ancient_value = ancient;
          │                              ^^^^^^^
        6 │ 
      
      i Using an undeclared variable at runtime can throw a ReferenceError. It often points to a typo or a missing import.
      
      i Declare or import the variable, or fix its name.
      
      i By default, Biome recognizes browser and Node.js globals.
        You can ignore more globals using the javascript.globals configuration.
      

    Checked 1 file in 2ms. No fixes applied.
    Found 1 error.
    lint ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × Some errors were emitted while running checks.
      

  reports: []
more:
  code: 1
  output: |+
    src/a.js:2:28 lint/correctness/noUndeclaredVariables ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × The fresh variable is undeclared.
      
      > 2 │ export const fresh_value = fresh;
          │                            ^^^^^
        3 │ export const sound_value = 1;
        4 │ export const ancient_value = ancient;
      
      i Using an undeclared variable at runtime can throw a ReferenceError. It often points to a typo or a missing import.
      
      i Declare or import the variable, or fix its name.
      
      i By default, Biome recognizes browser and Node.js globals.
        You can ignore more globals using the javascript.globals configuration.
      

    src/a.js:4:30 lint/correctness/noUndeclaredVariables ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × The ancient variable is undeclared.
      
        2 │ export const fresh_value = fresh;
        3 │ export const sound_value = 1;
      > 4 │ export const ancient_value = ancient;
          │                              ^^^^^^^
        5 │ 
      
      i Using an undeclared variable at runtime can throw a ReferenceError. It often points to a typo or a missing import.
      
      i Declare or import the variable, or fix its name.
      
      i By default, Biome recognizes browser and Node.js globals.
        You can ignore more globals using the javascript.globals configuration.
      

    Checked 1 file in 3ms. No fixes applied.
    Found 2 errors.
    lint ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × Some errors were emitted while running checks.
      

  reports: []
