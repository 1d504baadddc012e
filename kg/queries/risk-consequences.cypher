// title: What does a risk lead to?
// title_zh: 某项风险会导致什么？
// topic: risk
// param risk = "P12"
// param top = 12
MATCH (risk:Risk:CraneKg) WHERE $risk IN [risk.code, risk.parent]
MATCH (risk)-[:CONTRIBUTED_TO]->(accident:Accident:CraneKg)
WITH collect(DISTINCT risk) AS risks, count(DISTINCT accident) AS base
UNWIND risks AS risk
MATCH (risk)-[:CAUSE_IN]->(link:Link:CraneKg)-[:RESULTS_IN]->(effect:CraneKg) WHERE NOT effect IN risks
RETURN effect.code AS code, effect.name AS name, effect.name_zh AS name_zh,
  count(DISTINCT link.owner) AS accidents, base AS out_of
ORDER BY accidents DESC, code LIMIT $top
// picture
MATCH path = (risk:Risk:CraneKg)-[causes:CAUSES]->(effect:CraneKg) WHERE $risk IN [risk.code, risk.parent]
RETURN path ORDER BY causes.weight DESC, risk.code, effect.code LIMIT $top
