export default [
  '{"metadata": {"total_size": 24, "a": [1.5e3, {"b": null}]}, "weight_map": {"w": "a.bin"}}',
  '\ufeff{"weight_map": {"\\ud83d\\ude00\\n": "./x"}, "metadata": true}',
].map((text) => Buffer.from(text));
