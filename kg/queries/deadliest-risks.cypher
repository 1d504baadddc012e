// title: Which direct causes go with the most deaths?
// title_zh: 哪些直接原因对应的死亡人数最多？
// topic: risks
// note: An accident has several causes, so the deaths of two rows overlap: do not add them up.
// note_zh: 一起事故有多个原因，各行的死亡人数有重叠，不可相加。
// param top = 15
WITH COUNT { (:Accident:CraneKg) } AS base
MATCH (risk:Risk:CraneKg)-[:CONTRIBUTED_TO {role: 'direct'}]->(accident:Accident:CraneKg)
WITH base, risk, count(*) AS accidents, sum(accident.deaths) AS deaths, max(accident.deaths) AS most_deaths
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, deaths, most_deaths, accidents, base AS out_of
ORDER BY deaths DESC, code LIMIT $top
