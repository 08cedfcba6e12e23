"""The rules. Each has a command that it stops, and the nearest that it does not."""

from gate.hookspecs import Rule

_DRY_RUN = "Show the person what `--dry-run=server` prints."

DESTROY = Rule(
    "terraform-destroy",
    "ask",
    "This destroys the infrastructure that the configuration manages.",
    example="terraform destroy",
    cousin="terraform plan -destroy",
    instead="Show the person what `terraform plan -destroy` prints.",
)
UNREVIEWED_APPLY = Rule(
    "terraform-unreviewed-apply",
    "ask",
    "This applies a plan without a question, and a plan can replace or delete resources.",
    example="terraform apply -auto-approve",
    cousin="terraform plan -out=next.tfplan",
    instead="Show the person what `terraform plan` prints.",
)
STATE = Rule(
    "terraform-state",
    "ask",
    "This rewrites, unlocks or deletes state, which is the only record of what is managed.",
    example="terraform state rm aws_instance.web",
    cousin="terraform state list",
)
DELETE = Rule(
    "kubectl-delete",
    "ask",
    "This deletes resources that nothing will bring back.",
    example="kubectl delete deployment web",
    cousin="kubectl delete pod web-5d8f",
    instead=_DRY_RUN,
)
DELETE_DATA = Rule(
    "kubectl-delete-data",
    "ask",
    "This deletes a namespace, a volume or a resource's definition, with everything that it holds.",
    example="kubectl delete namespace shop",
    cousin="kubectl delete namespace shop --dry-run=server",
    instead=_DRY_RUN,
)
REPLACE = Rule(
    "kubectl-prune",
    "ask",
    "With --prune or --force, this can delete resources as well as update them.",
    example="kubectl apply --prune -l app=web -f web.yaml",
    cousin="kubectl apply -f web.yaml",
    instead="Show the person what `kubectl diff` prints.",
)
OUTAGE = Rule(
    "kubectl-outage",
    "ask",
    "This stops every pod of a node or a workload.",
    example="kubectl drain node-1",
    cousin="kubectl scale deployment web --replicas=3",
)
UNINSTALL = Rule(
    "helm-uninstall",
    "ask",
    "This deletes the resources of a release.",
    example="helm uninstall shop",
    cousin="helm uninstall shop --dry-run",
)
UNCLEAR = Rule(
    "infra-unclear",
    "ask",
    "Only running the line would tell what this does to the infrastructure.",
    example='terraform "$(cat action)"',
    cousin='terraform plan -var "size=$(cat size)"',
    instead="Write the subcommand out.",
)
