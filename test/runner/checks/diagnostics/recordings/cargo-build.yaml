old:
  code: 101
  output: |2
       Compiling app v0.1.0 (/sluice/work)
    error[E0425]: cannot find value `ancient` in this scope
     --> src/lib.rs:3:33
      |
    3 | pub fn ancient_value() -> i32 { ancient }
      |                                 ^^^^^^^ not found in this scope

    For more information about this error, try `rustc --explain E0425`.
    error: could not compile `app` (lib) due to 1 previous error
  reports: []
moved:
  code: 101
  output: |2
       Compiling app v0.1.0 (/sluice/work)
    error[E0425]: cannot find value `ancient` in this scope
     --> src/lib.rs:5:33
      |
    5 | pub fn ancient_value() -> i32 { ancient }
      |                                 ^^^^^^^ not found in this scope

    For more information about this error, try `rustc --explain E0425`.
    error: could not compile `app` (lib) due to 1 previous error
  reports: []
more:
  code: 101
  output: |2
       Compiling app v0.1.0 (/sluice/work)
    error[E0425]: cannot find value `fresh` in this scope
     --> src/lib.rs:2:31
      |
    2 | pub fn fresh_value() -> i32 { fresh }
      |                               ^^^^^ not found in this scope

    error[E0425]: cannot find value `ancient` in this scope
     --> src/lib.rs:4:33
      |
    4 | pub fn ancient_value() -> i32 { ancient }
      |                                 ^^^^^^^ not found in this scope

    For more information about this error, try `rustc --explain E0425`.
    error: could not compile `app` (lib) due to 2 previous errors
  reports: []
