/** Plotly with the traces that we use. Import this lazily: it is most of the site. */
import bar from 'plotly.js/lib/bar'
import Plotly from 'plotly.js/lib/core'
import heatmap from 'plotly.js/lib/heatmap'

Plotly.register([bar, heatmap])

export { Plotly }
