// title: What is found when one part of a tower crane fails?
// title_zh: 塔机某一部位失效时，发现了哪些风险？
// topic: crane
// param part = "tower_body"
// param top = 15
MATCH (accident:Accident:CraneKg)-[:FAILED_AT]->(:CranePart:CraneKg {code: $part})
WITH collect(accident) AS failed, count(*) AS base
UNWIND failed AS accident
MATCH (risk:Risk:CraneKg)-[found:CONTRIBUTED_TO]->(accident)
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, count(*) AS accidents, base AS out_of,
  count(CASE found.role WHEN 'direct' THEN 1 END) AS as_direct_cause
ORDER BY accidents DESC, code LIMIT $top
// picture
MATCH failure = (accident:Accident:CraneKg)-[:FAILED_AT]->(:CranePart:CraneKg {code: $part})
WITH failure, accident ORDER BY coalesce(accident.deaths, 0) DESC, accident.key LIMIT $top
OPTIONAL MATCH cause = (:Risk:CraneKg)-[:CONTRIBUTED_TO {role: 'direct'}]->(accident)
RETURN failure, cause
