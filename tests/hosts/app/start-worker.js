// A worker that fails to load would otherwise never report.
new Worker(`/unbundled.js${location.search}`, { type: 'module' }).onerror = ({ message }) => {
  const body = JSON.stringify({ failure: { message: message ?? 'the worker did not load' } });
  fetch(`/report${location.search}`, { method: 'POST', body });
};
