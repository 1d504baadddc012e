// title: On which risks do the causes converge? (PageRank)
// title_zh: 各种原因汇聚到哪些风险？（PageRank）
// topic: network
// param top = 20
WITH 'crane-kg-' + randomUUID() AS name
MATCH (cause:Risk:CraneKg)-[causes:CAUSES]->(effect:CraneKg)
WITH gds.graph.project(name, cause, effect,
  {relationshipProperties: {weight: toFloat(causes.weight)}}) AS graph
WITH graph.graphName AS graph WHERE graph IS NOT NULL
CALL gds.pageRank.stream(graph, {relationshipWeightProperty: 'weight', scaler: 'L1Norm', maxIterations: 1000,
  tolerance: 1e-9, concurrency: 1}) YIELD nodeId, score
WITH graph, collect([gds.util.asNode(nodeId), score]) AS scores
CALL gds.graph.drop(graph) YIELD graphName
UNWIND scores AS each
WITH each[0] AS risk, round(each[1], 4) AS pagerank WHERE risk:Risk
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, risk.class AS class, pagerank,
  COUNT { (risk)-[:CONTRIBUTED_TO]->(:Accident:CraneKg) } AS accidents
ORDER BY pagerank DESC, code LIMIT $top
