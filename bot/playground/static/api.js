const RETRY_MS = 2000;

export async function post(action, body = {}) {
  const response = await fetch(`/${action}`, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("Нет связи с песочницей.");
  });
  const result = await response.json();
  if (!response.ok) throw new Error(result.error);
  return result;
}

export function watch(onSnapshot, onLost) {
  const connect = (onMessage) => {
    const socket = new WebSocket(`ws://${location.host}/live`);
    socket.onmessage = onMessage;
    socket.onclose = () => {
      onLost();
      // A playground that comes back is a new one, with other messages under the same ids.
      setTimeout(() => connect(() => location.reload()), RETRY_MS);
    };
  };
  connect((event) => onSnapshot(JSON.parse(event.data)));
}
