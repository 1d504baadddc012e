"""Every forecaster on the weekly safety observations of eight real projects. It needs torch.

The counts are from a site-records export in github.com/AlexVasyl/GENAIphase1.
"""

from tempfile import TemporaryDirectory

from timing import CORPUS, print_table

from kg import KnowledgeGraph


def main() -> None:
    with TemporaryDirectory() as home:
        answer = KnowledgeGraph(home).forecast_projects(CORPUS / "site-observations.csv", compare=True)
    tested = answer["backtest"][0]
    print(f"Trained on {answer['trained_on']} weeks; tested on {tested['tested_on']} from {answer['tested_from']}.")
    print(
        f"{tested['crises']} were crises. In decline:", *(r["project"] for r in answer["forecasts"] if r["declining"])
    )
    columns = ("model", "rmse", "mae", "mape", "missed", "false_alarms", "accuracy")
    print_table(
        ("Model", "RMSE", "MAE", "MAPE %", "Crises missed", "False alarms", "Crisis accuracy"),
        ([row[column] for column in columns] for row in answer["backtest"]),
    )


if __name__ == "__main__":
    main()
