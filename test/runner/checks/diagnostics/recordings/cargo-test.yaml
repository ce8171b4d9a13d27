old:
  code: 101
  output: |2
       Compiling app v0.1.0 (/sluice/work)
        Finished `test` profile [unoptimized + debuginfo] target(s) in 0.84s
         Running unittests src/lib.rs (target/debug/deps/app-71ce70495b798487)

    running 0 tests

    test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

         Running tests/a.rs (target/debug/deps/a-b4b5d628be4afca8)

    running 2 tests
    test sound ... ok
    test ancient ... FAILED

    failures:

    ---- ancient stdout ----

    thread 'ancient' (5876) panicked at tests/a.rs:8:5:
    assertion `left == right` failed
      left: 2
     right: 3
    note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace


    failures:
        ancient

    test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

    error: test failed, to rerun pass `--test a`
       Doc-tests app

    running 0 tests

    test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

    error: 1 target failed:
        `--test a`
  reports: []
moved:
  code: 101
  output: |2
       Compiling app v0.1.0 (/sluice/work)
        Finished `test` profile [unoptimized + debuginfo] target(s) in 0.54s
         Running unittests src/lib.rs (target/debug/deps/app-71ce70495b798487)

    running 0 tests

    test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

         Running tests/a.rs (target/debug/deps/a-b4b5d628be4afca8)

    running 4 tests
    test ancient ... FAILED
    test handles_errors ... ok
    test later ... ignored
    test sound ... ok

    failures:

    ---- ancient stdout ----

    thread 'ancient' (6019) panicked at tests/a.rs:17:5:
    assertion `left == right` failed
      left: 2
     right: 3
    note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace


    failures:
        ancient

    test result: FAILED. 2 passed; 1 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.00s

    error: test failed, to rerun pass `--test a`
       Doc-tests app

    running 0 tests

    test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

    error: 1 target failed:
        `--test a`
  reports: []
more:
  code: 101
  output: |2
       Compiling app v0.1.0 (/sluice/work)
        Finished `test` profile [unoptimized + debuginfo] target(s) in 0.42s
         Running unittests src/lib.rs (target/debug/deps/app-71ce70495b798487)

    running 0 tests

    test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

         Running tests/a.rs (target/debug/deps/a-b4b5d628be4afca8)

    running 3 tests
    test ancient ... FAILED
    test fresh ... FAILED
    test sound ... ok

    failures:

    ---- ancient stdout ----

    thread 'ancient' (6149) panicked at tests/a.rs:12:5:
    assertion `left == right` failed
      left: 2
     right: 3
    note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace

    ---- fresh stdout ----

    thread 'fresh' (6150) panicked at tests/a.rs:4:5:
    assertion `left == right` failed
      left: 2
     right: 3


    failures:
        ancient
        fresh

    test result: FAILED. 1 passed; 2 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

    error: test failed, to rerun pass `--test a`
       Doc-tests app

    running 0 tests

    test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

    error: 1 target failed:
        `--test a`
  reports: []
broken:
  code: 101
  output: |2
       Compiling app v0.1.0 (/sluice/work)
    error[E0432]: unresolved import `app::helpr`
     --> tests/a.rs:1:5
      |
    1 | use app::helpr;
      |     ^^^^^^^^^^ no `helpr` in the root

    For more information about this error, try `rustc --explain E0432`.
    error: could not compile `app` (test "a") due to 1 previous error
  reports: []
empty:
  code: 0
  output: |2+
       Compiling app v0.1.0 (/sluice/work)
        Finished `test` profile [unoptimized + debuginfo] target(s) in 0.29s
         Running unittests src/lib.rs (target/debug/deps/app-71ce70495b798487)

    running 0 tests

    test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

       Doc-tests app

    running 0 tests

    test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

  reports: []
