import pytest

STOPPED = {
    "terraform-destroy": [
        "terraform -chdir=prod destroy -target aws_db_instance.main",
        "cd infra && AWS_PROFILE=prod tofu apply --destroy",
        "terragrunt run --all -- destroy",
        "TF_CLI_ARGS_apply=-destroy terraform apply",
        "ssh bastion 'terraform destroy'",
    ],
    "terraform-unreviewed-apply": [
        "terraform apply next.tfplan",
        "yes yes | terraform apply",
        "terragrunt run-all apply",
    ],
    "terraform-state": ["terraform force-unlock 1234", "terraform workspace delete prod", "tofu state push a.tfstate"],
    "kubectl-delete": [
        "kubectl -n shop delete pods --all",
        "kubectl delete -f web.yaml",
        "kubectl delete pod/a deploy/b",
        "kubectl delete secret tls --dry-run=none",
        "kubectl get pods -o name | xargs kubectl delete",
    ],
    "kubectl-delete-data": ["sudo kubectl --context prod delete pod,PVC -l app=db", "bash -c 'oc delete project shop'"],
    "kubectl-prune": ["kubectl replace --force -f web.yaml"],
    "kubectl-outage": ["kubectl scale deploy/web --replicas 0", "oc adm drain node-1"],
    "helm-uninstall": ["helm --kube-context prod -n shop delete web"],
    "infra-unclear": ["kubectl $ACTION deploy web"],
}
PASSED = """
    terraform apply -var size=2
    terraform apply -auto-approve=false
    terraform apply -refresh-only -auto-approve
    terraform destroy -help
    terraform plan -out destroy
    terraform state rm -dry-run aws_instance.web
    terraform workspace select destroy
    kubectl -n delete get pods
    kubectl logs -f delete
    kubectl auth can-i delete namespaces
    kubectl delete --help
    kubectl delete -n shop pod/a pod/b
    kubectl apply --prune=false -f web.yaml
    kubectl apply --server-side --force-conflicts -f web.yaml
    kubectl rollout restart deploy/web
    helm plugin uninstall diff
    git commit -m 'Explain terraform destroy'
"""


def test_each_rule_stops_its_example_and_not_its_cousin(plugin):
    plugin.assert_rules()


@pytest.mark.parametrize("rule", STOPPED)
def test_other_spellings(plugin, rule):
    for line in STOPPED[rule]:
        plugin.assert_verdict(line, "ask", rule)


def test_harmless_neighbours(plugin):
    plugin.assert_verdict(PASSED, "defer")


def test_a_worker_has_nobody_to_ask(plugin):
    assert plugin.check("terraform destroy", worker=True)["verdict"] == "deny"


def test_disposable_contexts(plugin):
    plugin.configure({"disposable_contexts": ["kind-*"]})
    plugin.assert_verdict("kubectl --context kind-dev delete ns shop", "defer")
    plugin.assert_verdict("kubectl --context kind-dev --context prod delete ns shop", "ask")
    plugin.assert_verdict("kubectl delete ns shop", "ask")


def test_contract(plugin):
    plugin.assert_contract()
