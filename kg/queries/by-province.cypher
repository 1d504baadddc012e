// title: In which provinces did the accidents happen?
// title_zh: 事故发生在哪些省份？
// topic: overview
WITH COUNT { (:Accident:CraneKg) } AS base
MATCH (accident:Accident:CraneKg) WHERE accident.province IS NOT NULL
RETURN accident.province AS province, count(*) AS accidents, base AS out_of, sum(accident.deaths) AS deaths
ORDER BY accidents DESC, province
