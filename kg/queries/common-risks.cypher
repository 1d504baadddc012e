// title: Which risks are found in the most accidents?
// title_zh: 哪些风险出现在最多的事故中？
// topic: risks
// param top = 20
WITH COUNT { (:Accident:CraneKg) } AS base
MATCH (risk:Risk:CraneKg)-[found:CONTRIBUTED_TO]->(:Accident:CraneKg)
WITH base, risk, count(*) AS accidents, count(CASE found.role WHEN 'direct' THEN 1 END) AS as_direct_cause
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, risk.class AS class,
  accidents, base AS out_of, as_direct_cause
ORDER BY accidents DESC, code LIMIT $top
