import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Survey } from '../../core/protocol/queries.ts';
import { surveyQuery } from '../api/queries.ts';

const TYPING_PAUSE_MS = 350;

/** Surveys a repository once the person stops typing. The result is always about exactly these values. */
export function useSurvey(runner: string | undefined, repo: string, base: string): UseQueryResult<Survey> {
  const typed = JSON.stringify([repo, base]);
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return useQuery({ ...surveyQuery(runner, repo, base), enabled: repo !== '' && settled === typed });
}
