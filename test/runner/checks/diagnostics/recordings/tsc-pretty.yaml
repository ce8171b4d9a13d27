old:
  code: 2
  output: "\e[96msrc/a.ts\e[0m:\e[93m3\e[0m:\e[93m30\e[0m - \e[91merror\e[0m\e[90m TS2304: \e[0mCannot find name 'ancient'.


    \e[7m3\e[0m export const ancient_value = ancient;

    \e[7m \e[0m \e[91m                             ~~~~~~~\e[0m



    Found 1 error in src/a.ts\e[90m:3\e[0m

    \n"
  reports: []
moved:
  code: 2
  output: "\e[96msrc/a.ts\e[0m:\e[93m5\e[0m:\e[93m30\e[0m - \e[91merror\e[0m\e[90m TS2304: \e[0mCannot find name 'ancient'.


    \e[7m5\e[0m export const ancient_value = ancient;

    \e[7m \e[0m \e[91m                             ~~~~~~~\e[0m



    Found 1 error in src/a.ts\e[90m:5\e[0m

    \n"
  reports: []
more:
  code: 2
  output: "\e[96msrc/a.ts\e[0m:\e[93m2\e[0m:\e[93m28\e[0m - \e[91merror\e[0m\e[90m TS2304: \e[0mCannot find name 'fresh'.


    \e[7m2\e[0m export const fresh_value = fresh;

    \e[7m \e[0m \e[91m                           ~~~~~\e[0m


    \e[96msrc/a.ts\e[0m:\e[93m4\e[0m:\e[93m30\e[0m - \e[91merror\e[0m\e[90m TS2304: \e[0mCannot find name 'ancient'.


    \e[7m4\e[0m export const ancient_value = ancient;

    \e[7m \e[0m \e[91m                             ~~~~~~~\e[0m



    Found 2 errors in the same file, starting at: src/a.ts\e[90m:2\e[0m

    \n"
  reports: []
