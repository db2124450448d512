from campaigns.views.decorators import campaign_view

__all__ = ["campaign_view"]
