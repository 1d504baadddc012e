// title: What else is found in the accidents that have a risk?
// title_zh: 存在某项风险的事故中，还发现了什么？
// topic: risk
// note: Being found together is no cause.
// note_zh: 同时出现不等于因果关系。
// param risk = "P12"
// param top = 15
MATCH (risk:Risk:CraneKg) WHERE $risk IN [risk.code, risk.parent]
MATCH (risk)-[:CONTRIBUTED_TO]->(accident:Accident:CraneKg)
WITH collect(DISTINCT risk) AS risks, collect(DISTINCT accident) AS found
UNWIND found AS accident
WITH risks, accident, size(found) AS base
MATCH (other:Risk:CraneKg)-[:CONTRIBUTED_TO]->(accident) WHERE NOT other IN risks
RETURN other.code AS code, other.name AS name, other.name_zh AS name_zh, count(*) AS accidents, base AS out_of
ORDER BY accidents DESC, code LIMIT $top
