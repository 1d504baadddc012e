// title: Which risks do reports find, yet recommend nothing against?
// title_zh: 哪些风险被报告认定，却没有对应的整改建议？
// topic: action
// note: It counts only the accidents whose reports recommend something.
// note_zh: 只统计报告中提出了建议的事故。
// param top = 15
MATCH (accident:Accident:CraneKg)<-[:DESCRIBES]-(:Report:CraneKg)-[:RECOMMENDS]->(control:Control:CraneKg)
WITH accident, collect(control.code) AS answered
MATCH (risk:Risk:CraneKg)-[:CONTRIBUTED_TO]->(accident)
WITH risk, count(CASE WHEN none(code IN answered WHERE code IN [risk.code, coalesce(risk.parent, '')]) THEN 1 END)
  AS accidents, count(*) AS base
WHERE accidents > 0
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, accidents, base AS out_of
ORDER BY accidents DESC, code LIMIT $top
