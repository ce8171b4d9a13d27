old:
  code: 1
  output: "13:55:27 [types] Generated 531ms

    13:55:27 [check] Getting diagnostics for Astro files in /sluice/work...

    \e[96msrc/pages/a.astro\e[0m:\e[93m3\e[0m:\e[93m30\e[0m - \e[91merror\e[0m\e[90m ts(2304): \e[0mCannot find name 'ancient'.


    \e[7m3\e[0m export const ancient_value = ancient;

    \e[7m \e[0m \e[91m                             ~~~~~~~\e[0m


    Result (1 file):\ 

    - 1 error

    - 0 warnings

    - 0 hints

    \n"
  reports: []
moved:
  code: 1
  output: "13:55:31 [types] Generated 163ms

    13:55:31 [check] Getting diagnostics for Astro files in /sluice/work...

    \e[96msrc/pages/a.astro\e[0m:\e[93m5\e[0m:\e[93m30\e[0m - \e[91merror\e[0m\e[90m ts(2304): \e[0mCannot find name 'ancient'.


    \e[7m5\e[0m export const ancient_value = ancient;

    \e[7m \e[0m \e[91m                             ~~~~~~~\e[0m


    Result (1 file):\ 

    - 1 error

    - 0 warnings

    - 0 hints

    \n"
  reports: []
more:
  code: 1
  output: "13:55:35 [types] Generated 243ms

    13:55:35 [check] Getting diagnostics for Astro files in /sluice/work...

    \e[96msrc/pages/a.astro\e[0m:\e[93m4\e[0m:\e[93m30\e[0m - \e[91merror\e[0m\e[90m ts(2304): \e[0mCannot find name 'ancient'.


    \e[7m4\e[0m export const ancient_value = ancient;

    \e[7m \e[0m \e[91m                             ~~~~~~~\e[0m

    \e[96msrc/pages/a.astro\e[0m:\e[93m2\e[0m:\e[93m28\e[0m - \e[91merror\e[0m\e[90m ts(2304): \e[0mCannot find name 'fresh'.


    \e[7m2\e[0m export const fresh_value = fresh;

    \e[7m \e[0m \e[91m                           ~~~~~\e[0m


    Result (1 file):\ 

    - 2 errors

    - 0 warnings

    - 0 hints

    \n"
  reports: []
