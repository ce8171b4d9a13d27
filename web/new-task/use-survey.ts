import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Survey } from '../../core/protocol/queries.ts';
import { surveyQuery } from '../api/queries.ts';
import { useSettled } from '../ui/use-settled.ts';

/** Surveys a repository once the person stops typing. The result is always about exactly these values. */
export function useSurvey(runner: string | undefined, repo: string, base: string): UseQueryResult<Survey> {
  const typed = JSON.stringify([repo, base]);
  const settled = useSettled(typed);
  return useQuery({ ...surveyQuery(runner, repo, base), enabled: repo !== '' && settled === typed });
}
