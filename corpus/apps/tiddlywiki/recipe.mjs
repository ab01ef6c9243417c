export default {
  packages: { npm: ['tiddlywiki@5.4.1'] },
  needs: ['tiddlywiki'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
};
