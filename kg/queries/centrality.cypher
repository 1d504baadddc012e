// title: Which risks are most central? (eigenvector)
// title_zh: 哪些风险最关键？（特征向量中心性）
// topic: network
// note: `kg centrality` adds how stable each rank is.
// note_zh: kg centrality 还会给出排名的稳定性。
// param top = 20
WITH 'crane-kg-' + randomUUID() AS name
MATCH (node:CraneKg)-[causes:CAUSES]-(other:CraneKg)
WITH name, node, sum(causes.weight) AS degree, collect([other, causes.weight]) AS arcs
WITH name, max(degree) AS most, collect({node: node, degree: degree, arcs: arcs}) AS nodes
MATCH (spare:CraneKg {uid: 'Store'})
UNWIND nodes AS each
// GDS divides weights by their node's total and swings on a star: even out the totals, and add a loop.
UNWIND each.arcs + [[spare, most - each.degree], [each.node, most / 4.0]] AS arc
WITH gds.graph.project(name, each.node, arc[0],
  {relationshipProperties: {weight: toFloat(arc[1])}}) AS graph
WITH graph.graphName AS graph WHERE graph IS NOT NULL
CALL gds.eigenvector.stream(graph, {relationshipWeightProperty: 'weight', maxIterations: 20000, tolerance: 1e-9,
  concurrency: 1}) YIELD nodeId, score
WITH graph, gds.util.asNode(nodeId) AS node, score WHERE node.uid <> 'Store'
WITH graph, collect([node, score]) AS scores, sqrt(sum(score ^ 2)) AS length
CALL gds.graph.drop(graph) YIELD graphName
UNWIND scores AS each
WITH each[0] AS risk, round(each[1] / length, 4) AS eigenvector WHERE risk:Risk
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, risk.class AS class, eigenvector,
  COUNT { (risk)-[:CONTRIBUTED_TO]->(:Accident:CraneKg) } AS accidents
ORDER BY eigenvector DESC, code LIMIT $top
