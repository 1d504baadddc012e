// title: What leads to a risk?
// title_zh: 什么导致了某项风险？
// topic: risk
// note: A code includes its finer codes. The table counts every stated link; the picture shows net weights.
// note_zh: 代码包含其下级代码。表格统计所有载明的因果关系，图中显示净权重。
// param risk = "P12"
// param top = 12
MATCH (risk:Risk:CraneKg) WHERE $risk IN [risk.code, risk.parent]
MATCH (risk)-[:CONTRIBUTED_TO]->(accident:Accident:CraneKg)
WITH collect(DISTINCT risk) AS risks, count(DISTINCT accident) AS base
UNWIND risks AS risk
MATCH (cause:Risk:CraneKg)-[:CAUSE_IN]->(link:Link:CraneKg)-[:RESULTS_IN]->(risk) WHERE NOT cause IN risks
RETURN cause.code AS code, cause.name AS name, cause.name_zh AS name_zh,
  count(DISTINCT link.owner) AS accidents, base AS out_of
ORDER BY accidents DESC, code LIMIT $top
// picture
MATCH path = (cause:Risk:CraneKg)-[causes:CAUSES]->(risk:Risk:CraneKg) WHERE $risk IN [risk.code, risk.parent]
RETURN path ORDER BY causes.weight DESC, cause.code, risk.code LIMIT $top
