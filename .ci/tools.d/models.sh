from_conda_forge ollama ollama
from_conda_forge llama.cpp llama-server

# A small chat model in GGUF, for both servers. Ollama converts it, in a home and on a port of its own.
if [[ ! -f $tools/models/small.gguf ]]; then
  mkdir -p "$tools/models/work"
  (
    cd -P "$tools/models/work"
    python3 -m venv venv
    venv/bin/pip install --quiet huggingface_hub
    export HF_HUB_ETAG_TIMEOUT=600  # Its HTTP client overflows on an inherited one of many days.
    venv/bin/hf download HuggingFaceTB/SmolLM2-135M-Instruct config.json model.safetensors tokenizer.json \
      tokenizer_config.json special_tokens_map.json --local-dir source --quiet
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    export HOME=$PWD OLLAMA_MODELS=$PWD/store OLLAMA_HOST=127.0.0.1:$port OLLAMA_NO_CLOUD=1
    "$tools/bin/ollama" serve >log 2>&1 &
    trap 'kill $!' EXIT
    for _ in {1..60}; do "$tools/bin/ollama" list >/dev/null 2>&1 && break || sleep 0.5; done
    echo "FROM ./source" >Modelfile
    "$tools/bin/ollama" create small --quantize q8_0 >>log 2>&1 || { tail log >&2 && exit 1; }
    mv "$("$tools/bin/ollama" show small --modelfile | sed -n 's/^FROM //p')" ../small.gguf
  )
  rm -r "$tools/models/work"
fi
